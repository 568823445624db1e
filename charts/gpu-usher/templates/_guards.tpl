{{/* A regular expression for the toleration keys that may open a GPU node, as far as the values tell. */}}
{{- define "gpu-usher.guardedKeys" -}}
{{- $keys := list "(?i:.*(gpu|tpu|npu|neuron|gaudi|mlu|dcu|gcu|xpu|ppu).*)" "sku" "" -}}
{{- $keys = append $keys "(amd|nvidia|birentech|cambricon|enflame|huawei|hygon|iluvatar|kunlunxin|metax-tech|mthreads|vastaitech)[.](com|ai)/.*|microsoft[.]com/directx" -}}
{{- $named := concat (dig "taints" "tolerate" list .Values.config) (dig "resources" "accelerators" list .Values.config) -}}
{{- if dig "policy" "reservations" list .Values.config }}
{{- $named = append $named "dedicated" }}
{{- range .Values.config.pools }}{{ $named = concat $named (.taints | default list) }}{{ end }}
{{- end }}
{{- range $named }}
{{- $keys = append $keys (regexReplaceAll "[=:].*" . "" | replace "." "[.]" | replace "*" ".*") }}
{{- end -}}
^({{ uniq $keys | join "|" }})$
{{- end }}

{{/* CEL: whether `spec` gains a toleration, beside those of `before`, whose key passes the given test of `key`. */}}
{{- define "gpu-usher.gainsToleration" -}}
[spec.?tolerations.orValue([])].exists(all, all != before && (size(all) > 64 ||
  all.exists(t, [t.?key.orValue('')].exists(key, {{ . }}) && !(t in before))))
{{- end }}

{{/* CEL: whether one of the list `containers` sets NVIDIA_VISIBLE_DEVICES. */}}
{{- define "gpu-usher.setsVisibleDevices" -}}
size(containers) > 32 || containers.exists(c, [c.?env.orValue([])].exists(env,
  size(env) > 256 || env.exists(variable, variable.name == 'NVIDIA_VISIBLE_DEVICES')))
{{- end }}

{{/* CEL: whether the pod spec `spec` may break a guard. It takes the chart's context and the test of a toleration's key. */}}
{{- define "gpu-usher.templateShowsASign" -}}
{{- $guards := dig "policy" "guards" dict (first .).Values.config | default dict -}}
{{- if has $guards.tolerations (list "warn" "enforce") }} ||
[[]].exists(before, {{ include "gpu-usher.gainsToleration" (last .) }})
{{- end }}
{{- if has $guards.visibleDevices (list "warn" "enforce") }} ||
[spec.?containers.orValue([]) + spec.?initContainers.orValue([])].exists(containers, {{ include "gpu-usher.setsVisibleDevices" . }})
{{- end }}
{{- end }}

{{/* CEL: whether `key` is one of the guarded keys. */}}
{{- define "gpu-usher.isGuardedKey" -}}
key.matches('{{ include "gpu-usher.guardedKeys" . }}')
{{- end }}

{{/* CEL: whether `key` may be that of a reserved pool's own taint, which only the webhook knows. Kubernetes' own and spot keys are not. */}}
{{- define "gpu-usher.mayBeReservedKey" -}}
!key.matches('^(node|node-role)[.]kubernetes[.]io/|^kubernetes[.]io/|^CriticalAddonsOnly$|spot|preemptible|scalesetpriority')
{{- end }}

{{/* What both of the guards' entries share. */}}
{{- define "gpu-usher.guardEntry" -}}
sideEffects: NoneOnDryRun
{{ include "gpu-usher.entry" (list . "/validate") }}
rules:
- {apiGroups: [""], apiVersions: [v1], resources: [pods], operations: [CREATE, UPDATE], scope: Namespaced}
- {apiGroups: [""], apiVersions: [v1], resources: [pods/ephemeralcontainers], operations: [UPDATE], scope: Namespaced}
matchConditions:
{{ include "gpu-usher.notAMirrorPod" . }}
{{- with include "gpu-usher.isExempt" . }}
- name: not-exempt
  expression: {{ printf "!%s" . | quote }}
{{- end }}
- name: not-sent-already
  expression: |-
    oldObject != null || ![object].exists(pod,
      {{- include "gpu-usher.podAsksForDevice" . | nindent 6 }})
{{- end }}

{{/* The guards' webhook entries, if one is on. The webhook has the last word on what they send. */}}
{{- define "gpu-usher.guards" -}}
{{- $guards := dig "policy" "guards" dict .Values.config | default dict -}}
{{- $gains := "[object.spec].exists(spec, [oldObject == null ? [] : oldObject.spec.?tolerations.orValue([])].exists(before,\n  %s))" -}}
{{- $signs := list -}}
{{- if has $guards.tolerations (list "warn" "enforce") }}
{{- $signs = append $signs "(oldObject == null && has(object.spec.nodeName))" }}
{{- $signs = append $signs (printf $gains (include "gpu-usher.gainsToleration" (include "gpu-usher.isGuardedKey" .))) }}
{{- end -}}
{{- if has $guards.visibleDevices (list "warn" "enforce") }}
{{- $new := "oldObject == null ? object.spec.containers + object.spec.?initContainers.orValue([]) :\n  request.?subResource.orValue('') != '' ? object.spec.?ephemeralContainers.orValue([]) : []" }}
{{- $signs = append $signs (printf "[%s].exists(containers,\n  %s)" $new (include "gpu-usher.setsVisibleDevices" .)) }}
{{- end -}}
{{- if $signs }}
- name: guards.gpu-usher.io
  failurePolicy: {{ .Values.webhook.failurePolicy | default (ternary "Fail" "Ignore" (has "enforce" (list $guards.tolerations $guards.visibleDevices))) }}
  {{- include "gpu-usher.guardEntry" . | nindent 2 }}
  - name: shows-a-sign
    expression: |-
      {{- join " ||\n" $signs | nindent 6 }}
{{- end }}
{{- if and (has $guards.tolerations (list "warn" "enforce")) (dig "policy" "reservations" list .Values.config) }}
- name: other-tolerations.gpu-usher.io
  # Most pods that it matches have nothing to do with GPUs, and must not wait for us.
  failurePolicy: Ignore
  {{- include "gpu-usher.guardEntry" . | nindent 2 }}
  - name: gains-a-toleration
    expression: |-
      {{- printf $gains (include "gpu-usher.gainsToleration" (include "gpu-usher.mayBeReservedKey" .)) | nindent 6 }}
  - name: shows-no-sign
    expression: |-
      {{- join " ||\n" $signs | printf "!(%s)" | nindent 6 }}
{{- end }}
{{- end }}
