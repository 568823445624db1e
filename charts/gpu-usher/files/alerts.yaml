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
  - alert: GpuUsherHistoryNotSaved
    expr: max(gpu_usher_history_unwritable) > 0
    for: 10m
    labels: {severity: warning}
    annotations:
      summary: Part of the history cannot be written. The log names the ConfigMap.
  - alert: GpuUsherMonitorStale
    expr: time() - max(gpu_usher_monitor_last_round_timestamp_seconds) > 300 or max(up{job="gpu-usher-monitor"}) == 0
    for: 5m
    labels: {severity: warning}
    annotations:
      summary: The monitor has stopped, so nobody is told why pods wait. Admission is not affected.
  - alert: GpuUsherScaleUpFailing
    expr: max by (pool, zone) (gpu_usher_scale_up_failing) > 0
    for: 10m
    labels: {severity: warning}
    annotations:
      summary: Pool {{ $labels.pool }} cannot get nodes. gpu-usher pools gives the cloud's code.
  - alert: GpuUsherPodsStuck
    expr: sum by (namespace, cause) (gpu_usher_pods_waiting{cause!~"busy|queued|none"}) > 0
    for: 30m
    labels: {severity: warning}
    annotations:
      summary: Pods in {{ $labels.namespace }} have waited for half an hour, with the cause {{ $labels.cause }}. Run gpu-usher explain there.
  - alert: GpuUsherDeviceFault
    expr: sum by (pool) (gpu_usher_gpus_unhealthy) > 0 or sum(gpu_usher_pods_waiting{cause="device-fault"}) > 0
    for: 10m
    labels: {severity: warning}
    annotations:
      summary: A node offers fewer accelerators than it has. See its device plugin or DRA driver.
  - alert: GpuUsherDenialsSurge
    expr: >-
      sum(increase(gpu_usher_decisions_total{verdict="deny"}[10m]))
      > 50 + 5 * (sum(increase(gpu_usher_decisions_total{verdict="deny"}[1h] offset 10m)) / 6 or vector(0))
    labels: {severity: warning}
    annotations:
      summary: Far more is refused than in the hour before. gpu-usher history --since 1h says what.
