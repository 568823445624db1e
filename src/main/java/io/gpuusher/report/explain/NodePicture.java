package io.gpuusher.report.explain;

import static java.util.stream.Collectors.joining;

import io.gpuusher.diagnosis.Outlook;
import io.gpuusher.input.Text;
import java.io.PrintStream;
import java.util.List;
import java.util.function.LongToIntFunction;
import org.apache.commons.lang3.StringUtils;

/** The nodes that come closest to fitting, each with a bar of its accelerators: held, unusable and free. */
final class NodePicture {
    private static final int BAR = 16;
    private static final int NAME = 44;

    private NodePicture() {}

    static void draw(Outlook outlook, PrintStream out) {
        List<Outlook.NodeRow> rows = outlook.nearest();
        if (rows.isEmpty()) {
            return;
        }
        long largest =
                Math.max(1, rows.stream().mapToLong(NodePicture::total).max().orElseThrow());
        int names = Math.min(
                NAME, rows.stream().mapToInt(row -> row.node().length()).max().orElseThrow());
        out.println();
        for (Outlook.NodeRow row : rows) {
            String holders = row.holders().stream()
                    .map(holder -> holder.namespace() + " " + holder.count())
                    .collect(joining(", "));
            String line = "    " + StringUtils.rightPad(StringUtils.abbreviateMiddle(row.node(), "...", names), names)
                    + "  " + StringUtils.rightPad(bar(row, largest), (int) Math.min(BAR, largest)) + "  " + row.free()
                    + " free" + (row.unusable() == 0 ? "" : ", " + row.unusable() + " unusable") + "   " + holders;
            out.println(Text.line(line.stripTrailing(), ExplainReport.WIDTH));
        }
        if (outlook.nodes() > rows.size()) {
            out.println("    and " + Text.count(outlook.nodes() - rows.size(), "more node"));
        }
        out.println();
    }

    private static long total(Outlook.NodeRow row) {
        return row.held() + row.unusable() + row.free();
    }

    /** One cell for each accelerator, or to scale where a node has many. */
    private static String bar(Outlook.NodeRow row, long largest) {
        LongToIntFunction cells = count -> (int) Math.round(count * Math.min(1.0, (double) BAR / largest));
        int held = cells.applyAsInt(row.held());
        int notFree = cells.applyAsInt(row.held() + row.unusable());
        return "█".repeat(held) + "x".repeat(notFree - held) + "░".repeat(cells.applyAsInt(total(row)) - notFree);
    }
}
