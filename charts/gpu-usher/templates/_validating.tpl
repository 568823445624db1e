{{/* The entries that judge. */}}
{{- define "gpu-usher.validatingEntries" -}}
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
      [object.spec.?jobTemplate.orValue(object).spec.?template.orValue({})].exists(pod,
        {{- include "gpu-usher.podAsksForDevice" . | nindent 8 }} ||
        {{- include "gpu-usher.namesAModel" . | nindent 8 }} ||
        [pod.?spec.orValue({})].exists(spec, false
        {{- $key := printf "%s || %s" (include "gpu-usher.isGuardedKey" .) (include "gpu-usher.mayBeReservedKey" .) }}
        {{- include "gpu-usher.templateShowsASign" (list . $key) | replace "\n" "\n        " }}))
{{- if or .Values.webhook.customResources .Values.config.workloadKinds }}
- name: custom-resources.gpu-usher.io
  sideEffects: NoneOnDryRun
  failurePolicy: Ignore
  {{- include "gpu-usher.entry" (list $ "/validate") | nindent 2 }}
  rules:
  {{- include "gpu-usher.customResourceRules" . | trim | nindent 2 }}
  matchConditions:
  {{- include "gpu-usher.changedByPeople" $ | nindent 2 }}
{{- end }}
{{- end }}

{{/*
A twin of each, which feeds the history and has no say. It has no path: the replicas give it a secret one, by which they know
that a call came through the API server.
*/}}
{{- define "gpu-usher.recordingEntries" -}}
{{- range include "gpu-usher.validatingEntries" . | fromYamlArray }}
{{- $_ := unset .clientConfig.service "path" }}
{{- $conditions := prepend (.matchConditions | default list) (dict "name" "not-a-dry-run" "expression" "!request.dryRun") }}
{{ mergeOverwrite . (dict "name" (print "record-" .name) "failurePolicy" "Ignore" "matchConditions" $conditions) | list | toYaml }}
{{- end }}
{{- end }}
