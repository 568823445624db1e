package io.gpuusher.report;

/** What a command found. A report is a record, and its JSON is that record's fields. */
public interface Report {
    int OK = 0;
    int DENIED = 1;
    int BAD_INPUT = 2;

    void print(Console console);

    int exitStatus();
}
