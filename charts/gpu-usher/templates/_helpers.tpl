{{- define "gpu-usher.name" -}}
{{- contains .Chart.Name .Release.Name | ternary .Release.Name (printf "%s-%s" .Release.Name .Chart.Name) | trunc 52 | trimSuffix "-" -}}
{{- end }}

{{- define "gpu-usher.selector" -}}
app.kubernetes.io/name: gpu-usher
app.kubernetes.io/instance: {{ .Release.Name | quote }}
{{- end }}

{{- define "gpu-usher.labels" -}}
{{ include "gpu-usher.selector" . }}
app.kubernetes.io/version: {{ .Chart.AppVersion | quote }}
app.kubernetes.io/managed-by: {{ .Release.Service }}
{{- end }}

{{/* The metadata of a namespaced object that is named after the release. */}}
{{- define "gpu-usher.metadata" -}}
name: {{ include "gpu-usher.name" . }}
namespace: {{ .Release.Namespace | quote }}
labels:
  {{- include "gpu-usher.labels" . | nindent 2 }}
{{- end }}

{{- define "gpu-usher.host" -}}
{{ include "gpu-usher.name" . }}.{{ .Release.Namespace }}.svc
{{- end }}

{{/* What the webhook's pods and the test's pod share. */}}
{{- define "gpu-usher.pod" -}}
securityContext: {{ toJson .Values.podSecurityContext }}
nodeSelector: {{ toJson .Values.nodeSelector }}
tolerations: {{ toJson .Values.tolerations }}
{{- with .Values.image.pullSecrets }}
imagePullSecrets:
{{- range . }}
- name: {{ quote . }}
{{- end }}
{{- end }}
{{- end }}

{{- define "gpu-usher.container" -}}
image: "{{ .Values.image.repository }}:{{ .Values.image.tag | default .Chart.AppVersion }}"
imagePullPolicy: {{ .Values.image.pullPolicy }}
resources: {{ toJson .Values.resources }}
terminationMessagePolicy: FallbackToLogsOnError
securityContext:
  allowPrivilegeEscalation: false
  readOnlyRootFilesystem: true
  capabilities: {drop: [ALL]}
{{- end }}

{{/* Its name differs, so that the webhook's Service never selects it. */}}
{{- define "gpu-usher.monitorLabels" -}}
{{- set (include "gpu-usher.labels" . | fromYaml) "app.kubernetes.io/name" "gpu-usher-monitor" | toYaml -}}
{{- end }}

{{/* With the defaults of values.yaml, which `helm upgrade --reuse-values` leaves out. */}}
{{- define "gpu-usher.monitorValues" -}}
{{- $resources := dict "requests" (dict "cpu" "50m" "memory" "192Mi") "limits" (dict "memory" "512Mi") -}}
{{- $values := dict "enabled" true "after" "30s" "resources" $resources -}}
{{- range $key, $value := .Values.monitor }}{{ $_ := set $values $key $value }}{{ end -}}
{{- toYaml $values -}}
{{- end }}
