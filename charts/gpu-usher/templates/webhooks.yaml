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
- name: kueue.gpu-usher.io
  sideEffects: None
  # Without it, /validate still warns of a flavor that would strand the job.
  failurePolicy: Ignore
  {{- include "gpu-usher.entry" (list . "/mutate") | nindent 2 }}
  objectSelector:
    matchExpressions: [{key: kueue.x-k8s.io/queue-name, operator: Exists}]
  rules:
  - {apiGroups: [batch], apiVersions: [v1], resources: [jobs], operations: [CREATE, UPDATE], scope: Namespaced}
  - {apiGroups: [apps], apiVersions: [v1], resources: [statefulsets], operations: [CREATE, UPDATE], scope: Namespaced}
  {{- include "gpu-usher.customResourceRules" . | trim | nindent 2 }}
  matchConditions:
  - name: spec-changed
    expression: request.operation == 'CREATE' || object.spec != oldObject.spec
  - name: may-ask-for-a-device
    expression: |-
      !(request.resource.group in ['apps', 'batch']) || [object.spec.template].exists(pod,
        {{- include "gpu-usher.podAsksForDevice" . | nindent 8 }})
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata:
  {{- include "gpu-usher.webhookMetadata" . | nindent 2 }}
webhooks:
{{- include "gpu-usher.validatingEntries" . }}
- name: forgotten.gpu-usher.io
  sideEffects: NoneOnDryRun
  # It only warns a pod that names a model and asks for no accelerator, and such a pod must never wait for us.
  failurePolicy: Ignore
  {{- include "gpu-usher.entry" (list . "/validate") | nindent 2 }}
  rules:
  - {apiGroups: [""], apiVersions: [v1], resources: [pods], operations: [CREATE], scope: Namespaced}
  matchConditions:
  {{- include "gpu-usher.notAMirrorPod" . | nindent 2 }}
  - name: not-there-for-the-node
    expression: "!has(object.spec.runtimeClassName) && object.metadata.?ownerReferences[?0].?kind.orValue('') != 'DaemonSet'"
  - name: names-a-model-and-no-device
    expression: |-
      [object].exists(pod, (
        {{- include "gpu-usher.namesAModel" . | nindent 8 }}) && !
        {{- include "gpu-usher.podAsksForDevice" . | nindent 8 }})
{{- include "gpu-usher.recordingEntries" . }}
