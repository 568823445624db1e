{{- if hasPrefix "system-" (.Values.priorityClassName | default "") -}}
# GKE refuses pods of a system class outside kube-system unless their namespace has a quota for it.
apiVersion: v1
kind: ResourceQuota
metadata:
  {{- include "gpu-usher.metadata" . | nindent 2 }}
spec:
  hard:
    # With room for a rollout, and for pods that are still stopping.
    pods: {{ add 10 (mul 4 .Values.replicas) | quote }}
  scopeSelector:
    matchExpressions:
    - {scopeName: PriorityClass, operator: In, values: [{{ .Values.priorityClassName }}]}
{{- end }}
