apiVersion: admissionregistration.k8s.io/v1
kind: MutatingWebhookConfiguration
metadata:
  {{- include "gpu-usher.webhookMetadata" . | nindent 2 }}
webhooks:
{{- /* It is called again if a later webhook adds a container or a selector. */}}
{{- include "gpu-usher.podEntries" (list . "place" "/mutate" (dict "sideEffects" "None" "reinvocationPolicy" "IfNeeded")) }}
- name: restore.gpu-usher.io
  sideEffects: None
  # It only gives back what was added at creation, so that a manifest can be applied twice. No update need wait for that.
  failurePolicy: Ignore
  {{- include "gpu-usher.entry" (list . "/mutate") | nindent 2 }}
  rules:
  - {apiGroups: [""], apiVersions: [v1], resources: [pods], operations: [UPDATE], scope: Namespaced}
  matchConditions:
  - name: patched-by-us
    expression: "['gpu-usher/patch', 'gpu-usher/placed'].exists(key, key in oldObject.metadata.?annotations.orValue({}))"
  - name: spec-changed
    expression: object.spec != oldObject.spec
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata:
  {{- include "gpu-usher.webhookMetadata" . | nindent 2 }}
webhooks:
{{- include "gpu-usher.validatingEntries" . }}
{{- include "gpu-usher.recordingEntries" . }}
