{{- $name := include "gpu-usher.name" . }}
{{- $certificates := .Values.certificates }}
{{- $ports := list (int .Values.port) (int .Values.healthPort) }}
{{- if and .Values.hostNetwork (has 10250 $ports) }}
{{- fail "with hostNetwork, port 10250 belongs to the kubelet: set another, such as port=10260" }}
{{- end }}
{{- if eq (first $ports) (last $ports) }}
{{- fail "port and healthPort must differ" }}
{{- end -}}
apiVersion: apps/v1
kind: Deployment
metadata:
  {{- include "gpu-usher.metadata" . | nindent 2 }}
spec:
  replicas: {{ .Values.replicas }}
  strategy:
    rollingUpdate: {maxSurge: 1, maxUnavailable: 0}
  selector:
    matchLabels:
      {{- include "gpu-usher.selector" . | nindent 6 }}
  template:
    metadata:
      labels:
        {{- mergeOverwrite (deepCopy .Values.podLabels) (include "gpu-usher.labels" . | fromYaml) | toYaml | nindent 8 }}
      annotations: {{ toJson .Values.podAnnotations }}
    spec:
      serviceAccountName: {{ $name }}
      {{- include "gpu-usher.pod" . | nindent 6 }}
      {{- with .Values.affinity }}
      affinity: {{ toJson . }}
      {{- end }}
      {{- with .Values.priorityClassName }}
      priorityClassName: {{ quote . }}
      {{- end }}
      {{- if .Values.hostNetwork }}
      hostNetwork: true
      {{- end }}
      topologySpreadConstraints:
      {{- range list "kubernetes.io/hostname" "topology.kubernetes.io/zone" }}
      - topologyKey: {{ . }}
        maxSkew: 1
        whenUnsatisfiable: ScheduleAnyway
        matchLabelKeys: [pod-template-hash]
        labelSelector:
          matchLabels:
            {{- include "gpu-usher.selector" $ | nindent 12 }}
      {{- end }}
      containers:
      - name: webhook
        {{- include "gpu-usher.container" . | nindent 8 }}
        args:
        - serve
        - --config=/etc/gpu-usher/config/config.yaml
        - --port={{ .Values.port }}
        - --health-port={{ .Values.healthPort }}
        - --namespace={{ .Release.Namespace }}
        - --pool-memory={{ $name }}-pools
        - --history={{ $name }}-history
        - --service={{ $name }}
        - --pod=$(POD_NAME)
        - --webhook-configuration={{ $name }}
        - --ca-overlap={{ $certificates.caOverlap }}
        {{- if eq $certificates.mode "self-managed" }}
        - --ca-secret={{ $name }}-ca
        - --tls-name={{ include "gpu-usher.host" . }}
        - --ca-lifetime={{ $certificates.caLifetime }}
        - --leaf-lifetime={{ $certificates.leafLifetime }}
        {{- else }}
        - --tls-cert=/etc/gpu-usher/tls/tls.crt
        - --tls-key=/etc/gpu-usher/tls/tls.key
        {{- end }}
        {{- if eq $certificates.mode "existing-secret" }}
        - --tls-ca=/etc/gpu-usher/tls/ca.crt
        {{- end }}
        env:
        - {name: POD_NAME, valueFrom: {fieldRef: {fieldPath: metadata.name}}}
        {{- with .Values.jvmOptions }}
        # Unlike JAVA_TOOL_OPTIONS, this overrides the image's own settings.
        - {name: _JAVA_OPTIONS, value: {{ quote . }}}
        {{- end }}
        ports:
        - {name: https, containerPort: {{ .Values.port }}}
        - {name: health, containerPort: {{ .Values.healthPort }}}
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
        # The TLS library is unpacked here at start.
        - {name: tmp, mountPath: /tmp}
        - {name: config, mountPath: /etc/gpu-usher/config, readOnly: true}
        {{- if ne $certificates.mode "self-managed" }}
        - {name: tls, mountPath: /etc/gpu-usher/tls, readOnly: true}
        {{- end }}
      volumes:
      - name: tmp
        emptyDir: {sizeLimit: 32Mi}
      - name: config
        configMap: {name: {{ $name }}}
      {{- if eq $certificates.mode "cert-manager" }}
      - name: tls
        secret: {secretName: {{ $name }}-tls}
      {{- else if eq $certificates.mode "existing-secret" }}
      - name: tls
        secret: {secretName: {{ required "certificates.secretName is required in the existing-secret mode" $certificates.secretName | quote }}}
      {{- end }}
