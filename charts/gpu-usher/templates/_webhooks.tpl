{{- define "gpu-usher.webhookMetadata" -}}
name: {{ include "gpu-usher.name" . }}
labels:
  {{- include "gpu-usher.labels" . | nindent 2 }}
annotations:
  {{- /* The annotation keeps AKS from editing the selectors, which Helm 4 takes for a conflict. */}}
  {{- mergeOverwrite (dict "admissions.enforcer/disabled" "true") (.Values.webhook.annotations | default dict) | toYaml | nindent 2 }}
  gpu-usher/namespace: {{ quote .Release.Namespace }}
{{- if eq .Values.certificates.mode "cert-manager" }}
  cert-manager.io/inject-ca-from: {{ .Release.Namespace }}/{{ include "gpu-usher.name" . }}
{{- end }}
{{- end }}

{{/* What every entry shares. It takes the chart's context and a path. There is no caBundle: that is injected. */}}
{{- define "gpu-usher.entry" -}}
{{- $root := first . -}}
admissionReviewVersions: [v1]
timeoutSeconds: {{ $root.Values.webhook.timeoutSeconds }}
clientConfig:
  service:
    name: {{ include "gpu-usher.name" $root }}
    namespace: {{ $root.Release.Namespace | quote }}
    path: {{ last . }}
    port: 443
namespaceSelector:
  matchExpressions:
  - key: kubernetes.io/metadata.name
    operator: NotIn
    values: {{ concat (list "kube-system" $root.Release.Namespace) $root.Values.webhook.excludedNamespaces | uniq | toJson }}
  {{- range $root.Values.webhook.namespaceExpressions }}
  - {{ toJson . }}
  {{- end }}
  {{- include "gpu-usher.enforcedExpressions" (list $root (last . | eq "/mutate" | ternary "Mutating" "Validating")) | indent 2 }}
{{- end }}

{{/* What AKS added to the selectors before it was told not to. It owns them since, and only the same values are no conflict. */}}
{{- define "gpu-usher.enforcedExpressions" -}}
{{- $root := first . -}}
{{- $live := lookup "admissionregistration.k8s.io/v1" (printf "%sWebhookConfiguration" (last .)) "" (include "gpu-usher.name" $root) -}}
{{- if contains `"manager":"admissionsenforcer"` (dig "metadata" "managedFields" list $live | toJson) }}
{{- range (first $live.webhooks).namespaceSelector.matchExpressions }}
{{- if and (has .key (list "control-plane" "kubernetes.azure.com/managedby")) (not (has . $root.Values.webhook.namespaceExpressions)) }}
- {{ toJson . }}
{{- end }}
{{- end }}
{{- end }}
{{- end }}

{{/*
CEL: whether the pod spec `spec` has a claim, or asks for more than zero of an extended resource. A loop costs the API server
time by the square of its length, so here and in the guards a list that is longer than any real one is sent to us unread.
*/}}
{{- define "gpu-usher.asksForDevice" -}}
has(spec.resourceClaims) ||
[spec.?containers.orValue([]) + spec.?initContainers.orValue([])].exists(containers, size(containers) > 64 || containers.exists(c,
  [c.?resources.?limits.orValue({}), c.?resources.?requests.orValue({})].exists(amounts, size(amounts) > 16 ||
    amounts.exists(name, !(name in ['cpu', 'memory', 'ephemeral-storage']) && amounts[name] != '0' &&
      !{{ prepend .Values.webhook.ordinaryResourcePrefixes "hugepages-" | toJson }}.exists(prefix, name.startsWith(prefix))))))
{{- end }}

{{/* CEL: the same for a pod or a template `pod`, which may also ask the KAI scheduler for a part of a GPU. */}}
{{- define "gpu-usher.podAsksForDevice" -}}
[pod.?spec.orValue({})].exists(spec,
  (spec.?schedulerName.orValue('') in ['kai-scheduler', 'runai-scheduler'] &&
    ['gpu-fraction', 'gpu-memory'].exists(key, key in pod.?metadata.?annotations.orValue({}))) ||
  {{- include "gpu-usher.asksForDevice" . | nindent 2 }})
{{- end }}

{{/* CEL: whether the pod or template `pod` may name an accelerator's model, by our annotations or by a label. */}}
{{- define "gpu-usher.namesAModel" -}}
{{- $isModel := printf "(key.matches('accelerator|gpu.*[-./](name|model|product|class)|/gpu$') || key in %s)" (.Values.config.modelLabels | default list | toJson) -}}
['gpu-usher/accelerator', 'gpu-usher/min-memory'].exists(key, key in pod.?metadata.?annotations.orValue({})) ||
[pod.?spec.?nodeSelector.orValue({})].exists(selector, size(selector) <= 64 && selector.exists(key, {{ $isModel }})) ||
[pod.?spec.?affinity.?nodeAffinity.?requiredDuringSchedulingIgnoredDuringExecution.?nodeSelectorTerms[?0].?matchExpressions.orValue([])].exists(rules,
  size(rules) <= 64 && rules.exists(rule, rule.operator == 'In' && [rule.key].exists(key, {{ $isModel }})))
{{- end }}

{{/* The rules for the custom resources that are judged. */}}
{{- define "gpu-usher.customResourceRules" -}}
{{- range .Values.config.workloadKinds }}
- {apiGroups: [{{ quote .group }}], apiVersions: ["*"], resources: [{{ .plural | default (printf "%ss" (lower .kind)) | quote }}], operations: [CREATE, UPDATE], scope: Namespaced}
{{- end }}
{{- range $group, $resources := .Values.webhook.customResources }}
- {apiGroups: [{{ quote $group }}], apiVersions: ["*"], resources: {{ toJson $resources }}, operations: [CREATE, UPDATE], scope: Namespaced}
{{- end }}
{{- end }}

{{/* Anyone can write the annotation, but only a node's own user makes mirror pods. */}}
{{- define "gpu-usher.notAMirrorPod" -}}
- name: not-a-mirror-pod
  expression: "!(request.userInfo.username.startsWith('system:node:') && 'kubernetes.io/config.mirror' in object.metadata.?annotations.orValue({}))"
{{- end }}

{{/*
The entry for new pods that ask for a device. It takes the chart's context, a name, a path and the entry's own fields.
Where it fails closed by default, the exempt namespaces get a twin that fails open: a GPU operator must never wait for us.
*/}}
{{- define "gpu-usher.podEntries" -}}
{{- $root := index . 0 -}}
{{- $failurePolicy := include "gpu-usher.failurePolicy" $root -}}
{{- $exempt := and (not $root.Values.webhook.failurePolicy) (eq $failurePolicy "Fail") (include "gpu-usher.isExempt" $root) -}}
{{- $entries := list (dict "suffix" "" "failurePolicy" $failurePolicy "only" (and $exempt (printf "!%s" $exempt))) -}}
{{- if $exempt }}{{ $entries = append $entries (dict "suffix" "-exempt" "failurePolicy" "Ignore" "only" $exempt) }}{{ end -}}
{{- range $entries }}
- name: {{ index $ 1 }}{{ .suffix }}.gpu-usher.io
  {{- toYaml (index $ 3) | nindent 2 }}
  failurePolicy: {{ .failurePolicy }}
  {{- include "gpu-usher.entry" (list $root (index $ 2)) | nindent 2 }}
  rules:
  - {apiGroups: [""], apiVersions: [v1], resources: [pods], operations: [CREATE], scope: Namespaced}
  matchConditions:
  {{- include "gpu-usher.notAMirrorPod" $root | nindent 2 }}
  {{- with .only }}
  - name: by-namespace
    expression: {{ quote . }}
  {{- end }}
  - name: asks-for-a-device
    expression: |-
      [object].exists(pod,
        {{- include "gpu-usher.podAsksForDevice" $root | nindent 8 }})
{{- end }}
{{- end }}

{{- define "gpu-usher.changedByPeople" -}}
- name: spec-changed
  expression: request.operation == 'CREATE' || object.spec != oldObject.spec
- name: not-owned-by-a-built-in-controller
  expression: |-
    [object.metadata.?ownerReferences.orValue([])].all(owners, size(owners) > 16 ||
      !owners.exists(owner, owner.?controller.orValue(false) && owner.apiVersion in ['apps/v1', 'batch/v1']))
{{- end }}
