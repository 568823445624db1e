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
- {apiGroups: [""], resources: [nodes, namespaces, persistentvolumes, persistentvolumeclaims, resourcequotas], verbs: [list, watch]}
- {apiGroups: [storage.k8s.io], resources: [storageclasses], verbs: [list, watch]}
- {apiGroups: [node.k8s.io], resources: [runtimeclasses], verbs: [list, watch]}
- {apiGroups: [resource.k8s.io], resources: [deviceclasses, resourceslices, resourceclaims, resourceclaimtemplates], verbs: [list, watch]}
- {apiGroups: [kueue.x-k8s.io], resources: [localqueues, clusterqueues, cohorts, resourceflavors], verbs: [list, watch]}
- {apiGroups: [karpenter.sh], resources: [nodepools, nodeoverlays], verbs: [list, watch]}
- {apiGroups: [compute.coreweave.com], resources: [nodepools], verbs: [list, watch]}
- {apiGroups: [cloud.google.com], resources: [computeclasses], verbs: [list, watch]}
- {apiGroups: [cluster.x-k8s.io], resources: [machinedeployments, machinesets, machinepools], verbs: [list, watch]}
- {apiGroups: [machine.openshift.io], resources: [machinesets], verbs: [list, watch]}
- {apiGroups: [""], resources: [configmaps], resourceNames: [cluster-autoscaler-status], verbs: [list, watch]}
- {apiGroups: [""], resources: [events], verbs: [create, patch]}
- apiGroups: [admissionregistration.k8s.io]
  resources: [mutatingwebhookconfigurations, validatingwebhookconfigurations]
  resourceNames: [{{ $name }}]
  verbs: [get, list, watch{{ if ne .Values.certificates.mode "cert-manager" }}, patch{{ end }}]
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
# Both objects are created by server-side apply, so even `create` can be limited by name.
rules:
- {apiGroups: [""], resources: [configmaps], resourceNames: [{{ $name }}-pools], verbs: [get, list, watch, create, patch]}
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
