package io.gpuusher.support;

import io.gpuusher.admission.Admission;
import io.gpuusher.admission.Caller;
import io.gpuusher.admission.Outcome;
import io.gpuusher.admission.json.Review;
import io.gpuusher.inventory.Snapshot;

/** The three ways to judge an object, on one snapshot and without a server. */
public record Door(Snapshot snapshot) {
    public Outcome mutate(Review review) {
        return Admission.judge(review, snapshot, Caller.MUTATE).outcome();
    }

    public Outcome validate(Review review) {
        return Admission.judge(review, snapshot, Caller.VALIDATE).outcome();
    }

    public Outcome preview(Review review) {
        return Admission.judge(review, snapshot, Caller.CHECK).outcome();
    }
}
