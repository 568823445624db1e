{{/* Non-empty if the policy has reservations or limits, and enforces them. */}}
{{- define "gpu-usher.enforcesRules" -}}
{{- $policy := .Values.config.policy | default dict -}}
{{- if and (or $policy.reservations $policy.limits) (eq ($policy.mode | default "enforce") "enforce") }}yes{{ end -}}
{{- end }}

{{/* Non-empty if it enforces those or a guard. */}}
{{- define "gpu-usher.enforces" -}}
{{- $guards := dig "policy" "guards" dict .Values.config | default dict -}}
{{- if or (include "gpu-usher.enforcesRules" .) (has "enforce" (list $guards.tolerations $guards.visibleDevices)) }}yes{{ end -}}
{{- end }}

{{/* A policy holds only while the webhook is heard, so what it enforces fails closed unless the values say otherwise. */}}
{{- define "gpu-usher.failurePolicy" -}}
{{- .Values.webhook.failurePolicy | default (ternary "Fail" "Ignore" (ne "" (include "gpu-usher.enforces" .))) -}}
{{- end }}

{{/* CEL: whether the request is in a namespace that the guards exempt. Empty if there is none. */}}
{{- define "gpu-usher.isExempt" -}}
{{- with dig "policy" "guards" "exemptNamespaces" list .Values.config -}}
request.namespace.matches('^({{ join "|" . | replace "*" ".*" }})$')
{{- end -}}
{{- end }}

{{/* The entry that holds claims to maxPerPod, if a limit has that. */}}
{{- define "gpu-usher.claims" -}}
{{- $counted := false -}}
{{- range dig "policy" "limits" list .Values.config }}{{ $counted = or $counted (hasKey . "maxPerPod") }}{{ end -}}
{{- if $counted }}
- name: claims.gpu-usher.io
  sideEffects: NoneOnDryRun
  failurePolicy: {{ .Values.webhook.failurePolicy | default (ternary "Fail" "Ignore" (ne "" (include "gpu-usher.enforcesRules" .))) }}
  {{- include "gpu-usher.entry" (list . "/validate") | nindent 2 }}
  rules:
  # A template is covered too: every claim that is made from it comes this way.
  - {apiGroups: [resource.k8s.io], apiVersions: ["*"], resources: [resourceclaims], operations: [CREATE], scope: Namespaced}
  {{- with include "gpu-usher.isExempt" . }}
  matchConditions:
  - name: not-exempt
    expression: {{ printf "!%s" . | quote }}
  {{- end }}
{{- end }}
{{- end }}
