{{/* What the inventory is made from. It takes the verbs. */}}
{{- define "gpu-usher.inventoryRules" -}}
- {apiGroups: [""], resources: [nodes, namespaces, persistentvolumes, persistentvolumeclaims, resourcequotas], verbs: {{ . }}}
- {apiGroups: [storage.k8s.io], resources: [storageclasses], verbs: {{ . }}}
- {apiGroups: [node.k8s.io], resources: [runtimeclasses], verbs: {{ . }}}
- {apiGroups: [resource.k8s.io], resources: [deviceclasses, resourceslices, resourceclaims, resourceclaimtemplates, devicetaintrules], verbs: {{ . }}}
- {apiGroups: [kueue.x-k8s.io], resources: [localqueues, clusterqueues, cohorts, resourceflavors], verbs: {{ . }}}
- {apiGroups: [scheduling.volcano.sh, scheduling.run.ai], resources: [queues], verbs: {{ . }}}
- {apiGroups: [karpenter.sh], resources: [nodepools, nodeoverlays], verbs: {{ . }}}
- {apiGroups: [compute.coreweave.com], resources: [nodepools], verbs: {{ . }}}
- {apiGroups: [cloud.google.com], resources: [computeclasses], verbs: {{ . }}}
- {apiGroups: [cluster.x-k8s.io], resources: [machinedeployments, machinesets, machinepools], verbs: {{ . }}}
- {apiGroups: [machine.openshift.io], resources: [machinesets], verbs: {{ . }}}
- {apiGroups: [""], resources: [configmaps], resourceNames: [cluster-autoscaler-status], verbs: {{ . }}}
{{- end }}
{{/* To find a pod's top owner. Only metadata is ever asked for. */}}
{{- define "gpu-usher.ownerRules" -}}
- {apiGroups: [apps], resources: [replicasets, deployments, statefulsets], verbs: [get]}
- {apiGroups: [batch], resources: [jobs], verbs: [get]}
{{- end }}
{{/* What the commands read. */}}
{{- define "gpu-usher.readerRules" -}}
{{- $name := include "gpu-usher.name" . -}}
{{ include "gpu-usher.inventoryRules" "[list]" }}
- {apiGroups: [admissionregistration.k8s.io], resources: [mutatingwebhookconfigurations], verbs: [list]}
- {apiGroups: [""], resources: [configmaps], resourceNames: [{{ $name }}, {{ $name }}-pools], verbs: [list]}
- {apiGroups: [""], resources: [configmaps], resourceNames: [gpu-usher-availability], verbs: [get]}
{{- end }}
{{- $name := include "gpu-usher.name" . -}}
apiVersion: v1
kind: ServiceAccount
metadata:
  {{- include "gpu-usher.metadata" . | nindent 2 }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: {{ $name }}
  labels:
    {{- include "gpu-usher.labels" . | nindent 4 }}
rules:
{{ include "gpu-usher.inventoryRules" "[list, watch]" }}
{{ include "gpu-usher.ownerRules" . }}
- {apiGroups: [""], resources: [events], verbs: [create, patch]}
- apiGroups: [admissionregistration.k8s.io]
  resources: [mutatingwebhookconfigurations, validatingwebhookconfigurations]
  resourceNames: [{{ $name }}]
  verbs: [get, list, watch{{ if ne .Values.certificates.mode "cert-manager" }}, patch{{ end }}]
{{- if eq .Values.certificates.mode "cert-manager" }}
- {apiGroups: [admissionregistration.k8s.io], resources: [validatingwebhookconfigurations], resourceNames: [{{ $name }}], verbs: [patch]}
{{- end }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: {{ $name }}
  labels:
    {{- include "gpu-usher.labels" . | nindent 4 }}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: {{ $name }}}
subjects:
- {kind: ServiceAccount, name: {{ $name }}, namespace: {{ quote .Release.Namespace }}}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  {{- include "gpu-usher.metadata" . | nindent 2 }}
# These objects are created by server-side apply, so even `create` can be limited by name.
rules:
- {apiGroups: [""], resources: [configmaps], resourceNames: [{{ $name }}-pools], verbs: [get, list, watch, create, patch]}
- apiGroups: [""]
  resources: [configmaps]
  resourceNames: [{{ range until 16 }}{{ if . }}, {{ end }}{{ $name }}-history-{{ . }}{{ end }}]
  verbs: [get, create, patch]
# To see that an upgrade's old replicas are gone, before pool memory is migrated.
- {apiGroups: [discovery.k8s.io], resources: [endpointslices], verbs: [list]}
{{- if eq .Values.certificates.mode "self-managed" }}
- {apiGroups: [""], resources: [secrets], resourceNames: [{{ $name }}-ca], verbs: [get, list, watch, create, patch]}
{{- end }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  {{- include "gpu-usher.metadata" . | nindent 2 }}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: {{ $name }}}
subjects:
- {kind: ServiceAccount, name: {{ $name }}, namespace: {{ quote .Release.Namespace }}}
---
# For the commands. It shows no pod and no Secret.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: {{ $name }}-reader
  labels:
    {{- include "gpu-usher.labels" . | nindent 4 }}
rules:
{{ include "gpu-usher.readerRules" . }}
{{- with .Values.readers }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: {{ $name }}-reader
  labels:
    {{- include "gpu-usher.labels" $ | nindent 4 }}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: {{ $name }}-reader}
subjects: {{ toJson . }}
{{- end }}
