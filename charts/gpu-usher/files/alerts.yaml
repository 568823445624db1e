groups:
- name: gpu-usher
  rules:
  - alert: GpuUsherDown
    expr: absent(up{job="gpu-usher"} == 1)
    for: 5m
    labels: {severity: critical}
    annotations:
      summary: No replica answers, so GPU pods are admitted unpatched or refused, as failurePolicy says.
  - alert: GpuUsherInventoryIncomplete
    expr: gpu_usher_inventory_blind_spots > 0
    for: 10m
    labels: {severity: warning}
    annotations:
      summary: A source cannot be read, so only wrong names are denied. The log says which.
  - alert: GpuUsherCertificateExpiring
    expr: gpu_usher_certificate_expiry_timestamp_seconds - time() < 86400
    for: 10m
    labels: {severity: critical}
    annotations:
      summary: The serving certificate expires within a day.
  - alert: GpuUsherConfigurationRefused
    expr: gpu_usher_config_valid == 0
    for: 5m
    labels: {severity: warning}
    annotations:
      summary: The last good configuration is still in use, but a new pod will not start with the current one.
  - alert: GpuUsherInternalErrors
    expr: increase(gpu_usher_http_errors_total{status="500"}[10m]) > 0
    labels: {severity: warning}
    annotations:
      summary: Some reviews failed with an internal error. The log has the stack trace.
  - alert: GpuUsherHeapNearlyFull
    expr: gpu_usher_heap_used_ratio > 0.8
    for: 5m
    labels: {severity: warning}
    annotations:
      summary: The cluster is outgrowing the memory limit. Raise resources.limits.memory.
  - alert: GpuUsherPoolMemoryFull
    expr: gpu_usher_pool_memory_overflowed > 0
    for: 5m
    labels: {severity: warning}
    annotations:
      summary: A pool without nodes was forgotten for want of room, so denials have become warnings. Shorten rememberPools.
  - alert: GpuUsherReplicasDiffer
    expr: count(count by (hash) (gpu_usher_config_live)) > 1
    for: 10m
    labels: {severity: warning}
    annotations:
      summary: The replicas have had different configurations for ten minutes. gpu-usher probe says which is installed.
  - alert: GpuUsherWebhookConfigurationMissing
    expr: max(gpu_usher_webhook_configurations_missing) > 0
    for: 5m
    labels: {severity: critical}
    annotations:
      summary: A webhook configuration is gone, so pods are not judged and no policy holds. helm upgrade restores it.
  - alert: GpuUsherPolicyNamesUnknown
    expr: max(gpu_usher_policy_unknown_names) > 0
    for: 10m
    labels: {severity: warning}
    annotations:
      summary: The policy names a pool or model that nothing knows of, so what was meant may be open. gpu-usher pools says which.
