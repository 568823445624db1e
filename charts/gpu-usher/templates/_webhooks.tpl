{{- define "gpu-usher.webhookMetadata" -}}
name: {{ include "gpu-usher.name" . }}
labels:
  {{- include "gpu-usher.labels" . | nindent 2 }}
annotations:
  {{- /* The annotation keeps AKS from editing the selectors, which Helm 4 takes for a conflict. */}}
  {{- mergeOverwrite (dict "admissions.enforcer/disabled" "true") (.Values.webhook.annotations | default dict) | toYaml | nindent 2 }}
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

{{/* CEL: whether the pod spec `spec` has a claim, or asks for more than zero of an extended resource. */}}
{{- define "gpu-usher.asksForDevice" -}}
has(spec.resourceClaims) ||
(spec.?containers.orValue([]) + spec.?initContainers.orValue([])).exists(c,
  [c.?resources.?limits.orValue({}), c.?resources.?requests.orValue({})].exists(amounts,
    amounts.exists(name, !(name in ['cpu', 'memory', 'ephemeral-storage']) && amounts[name] != '0' &&
      !{{ prepend .Values.webhook.ordinaryResourcePrefixes "hugepages-" | toJson }}.exists(prefix, name.startsWith(prefix)))))
{{- end }}

{{- define "gpu-usher.podsOnly" -}}
failurePolicy: {{ .Values.webhook.failurePolicy }}
rules:
- {apiGroups: [""], apiVersions: [v1], resources: [pods], operations: [CREATE], scope: Namespaced}
matchConditions:
- name: not-a-mirror-pod
  expression: "!('kubernetes.io/config.mirror' in object.metadata.?annotations.orValue({}))"
- name: asks-for-a-device
  expression: |-
    [object.spec].exists(spec,
      {{- include "gpu-usher.asksForDevice" . | nindent 6 }})
{{- end }}

{{- define "gpu-usher.changedByPeople" -}}
- name: spec-changed
  expression: request.operation == 'CREATE' || object.spec != oldObject.spec
- name: not-owned-by-a-controller
  expression: "!object.metadata.?ownerReferences.orValue([]).exists(owner, owner.?controller.orValue(false))"
{{- end }}
