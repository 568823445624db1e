package io.gpuusher.report;

import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.Timer;
import java.util.TimerTask;

/** A line on a terminal that counts the seconds of a slow command, and gets out of the way of all that the command prints. */
final class Progress {
    private static final long AFTER_SECONDS = 2;
    private static final String ERASE = "\r\u001b[K";

    private final PrintStream terminal;
    private long seconds;
    private boolean shown;
    private boolean atStartOfLine = true;

    Progress(PrintStream terminal) {
        this.terminal = terminal;
    }

    /** Until the process ends. It keeps quiet while a credential plugin runs, since that may be asking for a password. */
    void start() {
        Timer timer = new Timer("progress", true);
        timer.scheduleAtFixedRate(
                new TimerTask() {
                    @Override
                    public void run() {
                        if (ProcessHandle.current().children().findAny().isEmpty()) {
                            tick();
                        }
                    }
                },
                1000,
                1000);
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            timer.cancel();
            erase();
        }));
    }

    /** Once a second. */
    synchronized void tick() {
        if (++seconds >= AFTER_SECONDS && atStartOfLine) {
            terminal.print(ERASE + "gpu-usher is working... " + seconds + " s");
            terminal.flush();
            shown = true;
        }
    }

    private synchronized void erase() {
        if (shown) {
            terminal.print(ERASE);
            terminal.flush();
            shown = false;
        }
    }

    /** A stream to the same terminal, which erases the line before it writes. */
    OutputStream around(OutputStream stream) {
        return new FilterOutputStream(stream) {
            @Override
            public void write(int one) throws IOException {
                write(new byte[] {(byte) one}, 0, 1);
            }

            @Override
            public void write(byte[] bytes, int start, int length) throws IOException {
                synchronized (Progress.this) {
                    erase();
                    out.write(bytes, start, length);
                    out.flush();
                    atStartOfLine = length == 0 ? atStartOfLine : bytes[start + length - 1] == '\n';
                }
            }
        };
    }
}
