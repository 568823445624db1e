# shellcheck shell=bash
# Releases that hold a workload and what it needs, which Helm applies in the wrong order.

: "${work:?}"

# chart_of OBJECT POD-SPEC-FIELDS LIMITS
chart_of() {
  rm -rf "$work/pair" && mkdir -p "$work/pair/templates"
  echo '{apiVersion: v2, name: pair, version: 1.0.0}' >"$work/pair/Chart.yaml"
  echo "$1" >"$work/pair/templates/needed.yaml"
  echo "---
{apiVersion: apps/v1, kind: Deployment, metadata: {name: pair}, spec: {paused: true, strategy: {type: Recreate}, selector: {matchLabels: {app: pair}},
  template: {metadata: {labels: {app: pair} }, spec: {$2, containers: [{name: main, image: app, resources: {limits: {$3} } }] } } } }" >"$work/pair/templates/app.yaml"
}

installs() {
  helm install pair "$work/pair" --rollback-on-failure --timeout 1m
  helm uninstall pair --wait
}

test_a_release_with_its_own_NodePool_installs() {
  trap 'kubectl delete crd nodepools.karpenter.sh' EXIT
  kubectl create -f - <<<'---
{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: nodepools.karpenter.sh}, spec: {group: karpenter.sh, scope: Cluster,
  names: {kind: NodePool, plural: nodepools}, versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}}]}}'
  eventually 20 kubectl get nodepools
  chart_of 'apiVersion: karpenter.sh/v1
kind: NodePool
metadata: {name: llm}
spec: {template: {spec: {requirements: [{key: karpenter.k8s.aws/instance-gpu-name, operator: In, values: [l4]}] } } }' 'nodeSelector: {karpenter.sh/nodepool: llm}' 'nvidia.com/gpu: 1'
  fails_with NO_MATCHING_NODE kubectl create -f "$work/pair/templates/app.yaml"
  for _ in {1..3}; do installs; done
}

test_a_release_with_its_own_claim_template_installs() {
  chart_of "$(<e2e/dra.yaml)" 'resourceClaims: [{name: gpu, resourceClaimTemplateName: one-gpu}]' ''
  for _ in {1..3}; do installs; done
}
