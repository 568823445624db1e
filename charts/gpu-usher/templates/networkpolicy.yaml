{{- with .Values.networkPolicy }}{{ if .enabled -}}
{{- if $.Values.hostNetwork }}
{{- fail "a NetworkPolicy does not apply to pods with hostNetwork" }}
{{- end }}
{{- if not .controlPlane }}
{{- fail "networkPolicy.controlPlane must say where the API server's calls come from, such as [{ipBlock: {cidr: 172.16.0.0/28}}]" }}
{{- end -}}
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  {{- include "gpu-usher.metadata" $ | nindent 2 }}
spec:
  podSelector:
    matchLabels:
      {{- include "gpu-usher.selector" $ | nindent 6 }}
  policyTypes: [Ingress]
  ingress:
  - ports: [{port: https}]
    from: {{ toJson .controlPlane }}
  - ports: [{port: health}]
    {{- with .metrics }}
    from: {{ toJson . }}
    {{- end }}
{{- end }}{{ end }}
