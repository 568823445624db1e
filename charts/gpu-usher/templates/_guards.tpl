{{/* CEL: whether `object` has a toleration that may be for an accelerator's taint. The webhook has the last word. */}}
{{- define "gpu-usher.toleratesAccelerators" -}}
{{- $keys := list "(?i:.*(gpu|tpu|npu|neuron|gaudi|mlu|dcu|gcu|xpu|ppu).*)" "sku" "" -}}
{{- $keys = append $keys "(amd|nvidia|birentech|cambricon|enflame|huawei|hygon|iluvatar|kunlunxin|metax-tech|mthreads|vastaitech)[.](com|ai)/.*|microsoft[.]com/directx" -}}
{{- range concat (dig "taints" "tolerate" list .Values.config) (dig "resources" "accelerators" list .Values.config) }}
{{- $keys = append $keys (regexReplaceAll "[=:].*" . "" | replace "." "[.]" | replace "*" ".*") }}
{{- end -}}
object.spec.?tolerations.orValue([]).exists(t, t.?key.orValue('').matches('^({{ join "|" $keys }})$') &&
  (oldObject == null || !(t in oldObject.spec.?tolerations.orValue([]))))
{{- end }}

{{/* CEL: whether a container of `object` that is new sets NVIDIA_VISIBLE_DEVICES. */}}
{{- define "gpu-usher.setsVisibleDevices" -}}
(oldObject == null ? [object.spec.containers, object.spec.?initContainers.orValue([])] :
  request.?subResource.orValue('') != '' ? [object.spec.?ephemeralContainers.orValue([])] : []).exists(containers,
    containers.exists(c, c.?env.orValue([]).exists(variable, variable.name == 'NVIDIA_VISIBLE_DEVICES')))
{{- end }}

{{/* The guards' webhook entry, if one is on. */}}
{{- define "gpu-usher.guards" -}}
{{- $guards := dig "policy" "guards" dict .Values.config -}}
{{- $signs := list -}}
{{- if has $guards.tolerations (list "warn" "enforce") }}{{ $signs = append $signs (include "gpu-usher.toleratesAccelerators" .) }}{{ end -}}
{{- if has $guards.visibleDevices (list "warn" "enforce") }}{{ $signs = append $signs (include "gpu-usher.setsVisibleDevices" .) }}{{ end -}}
{{- if $signs }}
- name: guards.gpu-usher.io
  sideEffects: NoneOnDryRun
  failurePolicy: {{ .Values.webhook.failurePolicy }}
  {{- include "gpu-usher.entry" (list . "/validate") | nindent 2 }}
  rules:
  - {apiGroups: [""], apiVersions: [v1], resources: [pods], operations: [CREATE, UPDATE], scope: Namespaced}
  - {apiGroups: [""], apiVersions: [v1], resources: [pods/ephemeralcontainers], operations: [UPDATE], scope: Namespaced}
  matchConditions:
  - name: not-a-mirror-pod
    expression: "!('kubernetes.io/config.mirror' in object.metadata.?annotations.orValue({}))"
  {{- with $guards.exemptNamespaces }}
  - name: not-exempt
    expression: "!request.namespace.matches('^({{ join "|" . | replace "*" ".*" }})$')"
  {{- end }}
  - name: not-sent-already
    expression: |-
      oldObject != null || ![object.spec].exists(spec,
        {{- include "gpu-usher.asksForDevice" . | nindent 8 }})
  - name: shows-a-sign
    expression: |-
      {{- join " ||\n" $signs | nindent 6 }}
{{- end }}
{{- end }}
