package io.gpuusher.kube.connect;

import java.io.Console;

/** Whether a person is at the other end of the standard streams. */
public final class Terminal {
    private Terminal() {}

    @SuppressWarnings("SystemConsoleNull") // Console.isTerminal is from Java 22, and we run on 17.
    public static boolean isAttached() {
        Console console = System.console();
        try {
            return console != null
                    && (Runtime.version().feature() < 22
                            || Boolean.TRUE.equals(
                                    Console.class.getMethod("isTerminal").invoke(console)));
        } catch (ReflectiveOperationException e) {
            return false;
        }
    }
}
