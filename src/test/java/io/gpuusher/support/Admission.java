package io.gpuusher.support;

import io.gpuusher.admission.MutatingWebhook;
import io.gpuusher.admission.Outcome;
import io.gpuusher.admission.Preview;
import io.gpuusher.admission.ValidatingWebhook;
import io.gpuusher.admission.json.Review;
import io.gpuusher.inventory.Snapshot;

/** The three ways to judge an object, on one snapshot and without a server. */
public record Admission(Snapshot snapshot) {
    public Outcome mutate(Review review) {
        return MutatingWebhook.review(review, snapshot);
    }

    public Outcome validate(Review review) {
        return ValidatingWebhook.review(review, snapshot);
    }

    public Outcome preview(Review review) {
        return Preview.of(review, snapshot);
    }
}
