package io.gpuusher.cli;

/** The serial collector touches its whole heap before it looks at old objects. Looking sooner keeps resident memory near what is live. */
final class HeapTrimmer implements Runnable {
    private static final double GROWTH = 1.08;

    private final Runtime runtime = Runtime.getRuntime();
    private long settled = runtime.totalMemory();

    @Override
    public void run() {
        if (runtime.totalMemory() > settled * GROWTH) {
            runtime.gc();
            settled = runtime.totalMemory();
        }
    }
}
