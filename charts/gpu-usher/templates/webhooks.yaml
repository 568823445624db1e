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
{{- include "gpu-usher.podEntries" (list . "pods" "/validate" (dict "sideEffects" "NoneOnDryRun")) }}
{{- include "gpu-usher.claims" . }}
{{- include "gpu-usher.guards" . }}
- name: workloads.gpu-usher.io
  sideEffects: NoneOnDryRun
  # Their pods are judged anyway, so an outage need never block a rollout.
  failurePolicy: Ignore
  {{- include "gpu-usher.entry" (list . "/validate") | nindent 2 }}
  rules:
  - {apiGroups: [""], apiVersions: [v1], resources: [replicationcontrollers], operations: [CREATE, UPDATE], scope: Namespaced}
  - {apiGroups: [apps], apiVersions: [v1], resources: [deployments, statefulsets, replicasets, daemonsets], operations: [CREATE, UPDATE], scope: Namespaced}
  - {apiGroups: [batch], apiVersions: [v1], resources: [jobs, cronjobs], operations: [CREATE, UPDATE], scope: Namespaced}
  matchConditions:
  {{- include "gpu-usher.changedByPeople" . | nindent 2 }}
  - name: asks-for-a-device
    expression: |-
      [object.spec.?jobTemplate.orValue(object).spec.?template.?spec.orValue({})].exists(spec,
        {{- include "gpu-usher.asksForDevice" . | nindent 8 }}
        {{- $key := printf "%s || %s" (include "gpu-usher.isGuardedKey" .) (include "gpu-usher.mayBeReservedKey" .) }}
        {{- include "gpu-usher.templateShowsASign" (list . $key) | replace "\n" "\n        " }})
{{- if or .Values.webhook.customResources .Values.config.workloadKinds }}
- name: custom-resources.gpu-usher.io
  sideEffects: NoneOnDryRun
  failurePolicy: Ignore
  {{- include "gpu-usher.entry" (list $ "/validate") | nindent 2 }}
  rules:
  {{- range .Values.config.workloadKinds }}
  - {apiGroups: [{{ quote .group }}], apiVersions: ["*"], resources: [{{ .plural | default (printf "%ss" (lower .kind)) | quote }}], operations: [CREATE, UPDATE], scope: Namespaced}
  {{- end }}
  {{- range $group, $resources := .Values.webhook.customResources }}
  - {apiGroups: [{{ quote $group }}], apiVersions: ["*"], resources: {{ toJson $resources }}, operations: [CREATE, UPDATE], scope: Namespaced}
  {{- end }}
  matchConditions:
  {{- include "gpu-usher.changedByPeople" $ | nindent 2 }}
{{- end }}
