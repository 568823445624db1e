{{- $name := printf "%s-test" (include "gpu-usher.name" .) }}
{{- define "gpu-usher.testHook" -}}
annotations:
  helm.sh/hook: test
  helm.sh/hook-weight: {{ quote . }}
  helm.sh/hook-delete-policy: before-hook-creation,hook-succeeded
{{- end -}}
# A dry run needs the right to create pods, so the test has it, and only while it runs.
apiVersion: v1
kind: ServiceAccount
metadata:
  name: {{ $name }}
  namespace: {{ quote .Release.Namespace }}
  {{- include "gpu-usher.testHook" 0 | nindent 2 }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: {{ $name }}
  namespace: {{ quote .Values.test.namespace }}
  {{- include "gpu-usher.testHook" 0 | nindent 2 }}
rules:
- {apiGroups: [""], resources: [pods], verbs: [create]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: {{ $name }}
  namespace: {{ quote .Values.test.namespace }}
  {{- include "gpu-usher.testHook" 1 | nindent 2 }}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: {{ $name }}}
subjects:
- {kind: ServiceAccount, name: {{ $name }}, namespace: {{ quote .Release.Namespace }}}
---
apiVersion: v1
kind: Pod
metadata:
  name: {{ $name }}
  namespace: {{ quote .Release.Namespace }}
  {{- include "gpu-usher.testHook" 2 | nindent 2 }}
spec:
  restartPolicy: Never
  serviceAccountName: {{ $name }}
  {{- include "gpu-usher.pod" . | nindent 2 }}
  containers:
  - name: probe
    {{- include "gpu-usher.container" . | nindent 4 }}
    args: [probe, --namespace={{ .Values.test.namespace }}, --config=/etc/gpu-usher/config.yaml]
    volumeMounts:
    - {name: config, mountPath: /etc/gpu-usher, readOnly: true}
  volumes:
  - name: config
    configMap: {name: {{ include "gpu-usher.name" . }}}
