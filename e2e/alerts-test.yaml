# For promtool: the alerts fire when they should, and not on a healthy replica.
rule_files: [../charts/gpu-usher/files/alerts.yaml]
tests:
- name: healthy
  interval: 1m
  input_series:
  - {series: 'up{job="gpu-usher"}', values: 1x20}
  - {series: gpu_usher_inventory_blind_spots, values: 0x20}
  - {series: gpu_usher_certificate_expiry_timestamp_seconds, values: 200000x20}
  - {series: gpu_usher_config_valid, values: 1x20}
  - {series: gpu_usher_heap_used_ratio, values: 0.75x20}
  - {series: gpu_usher_pool_memory_overflowed, values: 0x20}
  - {series: 'gpu_usher_http_errors_total{status="500"}', values: 0x20}
  - {series: 'gpu_usher_config_live{pod="a", hash="1"}', values: 1x20}
  - {series: 'gpu_usher_config_live{pod="b", hash="1"}', values: 1x20}
  - {series: gpu_usher_webhook_configurations_missing, values: 0x20}
  - {series: gpu_usher_policy_unknown_names, values: 0x20}
  promql_expr_test:
  - {expr: count(ALERTS), eval_time: 15m, exp_samples: []}
- name: everything wrong
  interval: 1m
  input_series:
  - {series: 'up{job="gpu-usher"}', values: 0x20}
  - {series: gpu_usher_inventory_blind_spots, values: 1x20}
  - {series: gpu_usher_certificate_expiry_timestamp_seconds, values: 3600x20}
  - {series: gpu_usher_config_valid, values: 0x20}
  - {series: gpu_usher_heap_used_ratio, values: 0.82x20}
  - {series: gpu_usher_pool_memory_overflowed, values: 1x20}
  - {series: 'gpu_usher_http_errors_total{status="500"}', values: 0+1x20}
  - {series: 'gpu_usher_config_live{pod="a", hash="1"}', values: 1x20}
  - {series: 'gpu_usher_config_live{pod="b", hash="2"}', values: 1x20}
  - {series: gpu_usher_webhook_configurations_missing, values: 2x20}
  - {series: gpu_usher_policy_unknown_names, values: 1x20}
  promql_expr_test:
  - {expr: 'count(ALERTS{alertstate="firing"})', eval_time: 15m, exp_samples: [{labels: "{}", value: 10}]}
