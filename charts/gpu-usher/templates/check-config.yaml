{{- define "gpu-usher.checkHook" -}}
annotations:
  helm.sh/hook: pre-install,pre-upgrade
  helm.sh/hook-weight: {{ quote . }}
  helm.sh/hook-delete-policy: before-hook-creation,hook-succeeded
  helm.sh/hook-output-log-policy: hook-failed
{{- end }}
{{- if and .Values.config (dig "configCheck" "enabled" true .Values.AsMap) }}
{{- $name := printf "%s-check" (include "gpu-usher.name" .) }}
{{- $namesHardware := false }}
{{- range concat (dig "policy" "reservations" list .Values.config) (dig "policy" "limits" list .Values.config) }}
{{- $namesHardware = or $namesHardware .pools .models }}
{{- end }}
{{- if $namesHardware }}
# The names in a policy are looked for in the cluster, by an account that lasts only as long as the check.
apiVersion: v1
kind: ServiceAccount
metadata:
  name: {{ $name }}
  namespace: {{ quote .Release.Namespace }}
  {{- include "gpu-usher.checkHook" 0 | nindent 2 }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: {{ $name }}
  {{- include "gpu-usher.checkHook" 0 | nindent 2 }}
rules:
{{ include "gpu-usher.readerRules" . }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: {{ $name }}
  {{- include "gpu-usher.checkHook" 1 | nindent 2 }}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: {{ $name }}}
subjects:
- {kind: ServiceAccount, name: {{ $name }}, namespace: {{ quote .Release.Namespace }}}
---
{{- end }}
# The new image reads the new configuration before anything is changed. Neither object has the release's labels,
# by which the Service finds its pods and the commands find the configuration.
apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ $name }}
  namespace: {{ quote .Release.Namespace }}
  {{- include "gpu-usher.checkHook" 0 | nindent 2 }}
data:
  cluster.yaml: "{apiVersion: v1, kind: List, items: []}"
  config.yaml: |
    {{- toYaml .Values.config | nindent 4 }}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: {{ $name }}
  namespace: {{ quote .Release.Namespace }}
  {{- include "gpu-usher.checkHook" 2 | nindent 2 }}
spec:
  backoffLimit: 0
  template:
    metadata:
      labels: {{ toJson .Values.podLabels }}
      annotations: {{ toJson .Values.podAnnotations }}
    spec:
      restartPolicy: Never
      {{- if $namesHardware }}
      serviceAccountName: {{ $name }}
      {{- else }}
      automountServiceAccountToken: false
      {{- end }}
      {{- include "gpu-usher.pod" . | nindent 6 }}
      containers:
      - name: check
        {{- include "gpu-usher.container" . | nindent 8 }}
        args: [pools, --config=/etc/gpu-usher/config.yaml, {{ if $namesHardware }}--strict{{ else }}--cluster=/etc/gpu-usher/cluster.yaml{{ end }}]
        volumeMounts:
        - {name: config, mountPath: /etc/gpu-usher, readOnly: true}
      volumes:
      - name: config
        configMap: {name: {{ $name }}}
{{- end }}
