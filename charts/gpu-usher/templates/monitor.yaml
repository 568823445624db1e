{{- $monitor := include "gpu-usher.monitorValues" . | fromYaml }}
{{- if $monitor.enabled }}
{{- $release := include "gpu-usher.name" . }}
{{- $name := print $release "-monitor" }}
{{- $labels := include "gpu-usher.monitorLabels" . | fromYaml }}
{{- $selector := pick $labels "app.kubernetes.io/name" "app.kubernetes.io/instance" }}
{{- $metadata := dict "name" $name "namespace" .Release.Namespace "labels" $labels }}
{{- $account := list (dict "kind" "ServiceAccount" "name" $name "namespace" .Release.Namespace) -}}
apiVersion: v1
kind: ServiceAccount
metadata: {{ toJson $metadata }}
---
# This account alone may read pods.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {{ omit $metadata "namespace" | toJson }}
rules:
{{ include "gpu-usher.inventoryRules" "[list, watch]" }}
{{ include "gpu-usher.ownerRules" . }}
{{- range $group, $resources := .Values.webhook.customResources }}
- {apiGroups: [{{ quote $group }}], resources: {{ toJson $resources }}, verbs: [get]}
{{- end }}
- {apiGroups: [""], resources: [pods], verbs: [list, watch]}
- {apiGroups: [""], resources: [events], verbs: [list, watch, create, patch]}
- {apiGroups: [scheduling.k8s.io], resources: [priorityclasses], verbs: [list, watch]}
- {apiGroups: [karpenter.sh], resources: [nodeclaims], verbs: [list, watch]}
- {apiGroups: [kueue.x-k8s.io], resources: [workloads], verbs: [list, watch]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {{ omit $metadata "namespace" | toJson }}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: {{ $name }}}
subjects: {{ toJson $account }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {{ toJson $metadata }}
rules:
- {apiGroups: [""], resources: [configmaps], resourceNames: [{{ $release }}-pools], verbs: [list, watch]}
- {apiGroups: [""], resources: [configmaps], resourceNames: [gpu-usher-availability], verbs: [get, create, patch]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {{ toJson $metadata }}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: {{ $name }}}
subjects: {{ toJson $account }}
---
apiVersion: v1
kind: Service
metadata: {{ toJson $metadata }}
spec:
  selector: {{ toJson $selector }}
  ports:
  - {name: metrics, port: 8080, targetPort: health}
---
apiVersion: apps/v1
kind: Deployment
metadata: {{ toJson $metadata }}
spec:
  replicas: 1
  strategy: {type: Recreate}
  selector:
    matchLabels: {{ toJson $selector }}
  template:
    metadata:
      labels: {{ mergeOverwrite (deepCopy .Values.podLabels) $labels | toJson }}
      annotations: {{ toJson .Values.podAnnotations }}
    spec:
      serviceAccountName: {{ $name }}
      {{- include "gpu-usher.pod" . | nindent 6 }}
      {{- with .Values.affinity }}
      affinity: {{ toJson . }}
      {{- end }}
      containers:
      - name: monitor
        {{- include "gpu-usher.container" (dict "Chart" .Chart "Values" (dict "image" .Values.image "resources" $monitor.resources)) | nindent 8 }}
        args:
        - monitor
        - --config=/etc/gpu-usher/config.yaml
        - --namespace={{ .Release.Namespace }}
        - --pool-memory={{ $release }}-pools
        - --after={{ $monitor.after }}
        {{- if not (or $monitor.namespaceMetrics .Values.metrics.serviceMonitor.enabled) }}
        - --hide-namespaces
        {{- end }}
        env:
        # It keeps every pod and reads no request, so more of its memory is heap than the webhook's.
        - {name: _JAVA_OPTIONS, value: -XX:MaxRAMPercentage=60 -XX:MinRAMPercentage=45}
        ports:
        - {name: health, containerPort: 8080}
        startupProbe:
          httpGet: {path: /healthz, port: health}
          periodSeconds: 1
          failureThreshold: 120
        livenessProbe:
          httpGet: {path: /healthz, port: health}
          timeoutSeconds: 5
        readinessProbe:
          httpGet: {path: /readyz, port: health}
          periodSeconds: 2
          timeoutSeconds: 2
        volumeMounts:
        - {name: tmp, mountPath: /tmp}
        - {name: config, mountPath: /etc/gpu-usher, readOnly: true}
      volumes:
      - name: tmp
        emptyDir: {sizeLimit: 32Mi}
      - name: config
        configMap: {name: {{ $release }}}
{{- if .Values.metrics.serviceMonitor.enabled }}
---
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata: {{ mergeOverwrite (deepCopy $metadata) (dict "labels" .Values.metrics.serviceMonitor.labels) | toJson }}
spec:
  jobLabel: app.kubernetes.io/name
  selector:
    matchLabels: {{ toJson $selector }}
  endpoints:
  # So that `namespace` stays the tenant's.
  - {port: metrics, honorLabels: true}
{{- end }}
{{- if .Values.networkPolicy.enabled }}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {{ toJson $metadata }}
spec:
  podSelector:
    matchLabels: {{ toJson $selector }}
  policyTypes: [Ingress]
  ingress:
  - ports: [{port: health}]
    {{- with .Values.networkPolicy.metrics }}
    from: {{ toJson . }}
    {{- end }}
{{- end }}
{{- end }}
