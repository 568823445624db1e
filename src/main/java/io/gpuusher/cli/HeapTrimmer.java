package io.gpuusher.cli;

/** The serial collector touches its whole heap before it looks at old objects. Looking sooner keeps resident memory near what is live. */
final class HeapTrimmer implements Runnable {
    /** Set with the image's collector. Others resize the heap as they go, and would be collected over and over. */
    static final String SWITCH = "gpu-usher.trimHeap";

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
