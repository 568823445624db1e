package io.gpuusher.importer;

import io.gpuusher.catalog.Catalog;
import io.gpuusher.input.Documents;
import io.gpuusher.input.Field;
import io.gpuusher.input.InputException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Tells inputs apart by their content, and merges what they say. */
public final class Importer {
    private final List<InputFormat> formats;
    private final Findings findings;

    public Importer(Catalog catalog) {
        formats = List.of(
                new Terraform(),
                new GcloudNodePools(),
                new GcloudCluster(),
                new EksNodeGroup(),
                new AksNodePools(),
                new Eksctl(),
                new GcloudAcceleratorTypes(),
                new Ec2Offerings(catalog));
        findings = new Findings(catalog);
    }

    /** Throws an {@link InputException} if the text is none of the accepted kinds, or is cut short. */
    public void read(String text) {
        List<Field> documents = new ArrayList<>();
        try {
            Documents.each(text, documents::add);
        } catch (InputException e) {
            // The parser's own words may quote the input.
            throw notAccepted("is not whole JSON or YAML, and may be cut short", e.line());
        }
        List<Field> objects = documents.stream()
                .flatMap(document -> document.node().isArray() ? document.items().stream() : Stream.of(document))
                .toList();
        if (objects.isEmpty()) {
            throw notAccepted(documents.isEmpty() ? "is empty" : "is an empty list", 0);
        }
        for (Field object : objects) {
            formats.stream()
                    .filter(format -> format.recognises(object.node()))
                    .findFirst()
                    .orElseThrow(() -> notAccepted("is not a kind of input that import reads", object.line()))
                    .read(object, findings);
        }
    }

    private InputException notAccepted(String cause, int line) {
        return new InputException(
                cause + ". It reads:"
                        + formats.stream()
                                .map(format -> "\n  - " + format.description())
                                .collect(Collectors.joining()),
                line);
    }

    public Findings findings() {
        return findings;
    }
}
