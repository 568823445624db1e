package io.gpuusher.importer;

import io.gpuusher.input.Field;
import tools.jackson.databind.JsonNode;

/** One kind of input, told from the others by its content. */
interface InputFormat {
    /** For the error that lists what is accepted. */
    String description();

    boolean recognises(JsonNode document);

    void read(Field document, Findings findings);
}
