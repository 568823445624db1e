# For promtool: the alerts fire when they should, and not on a healthy replica.
rule_files: [../charts/gpu-usher/files/alerts.yaml]
tests:
- name: healthy
  interval: 1m
  input_series:
  - {series: 'up{job="gpu-usher"}', values: 1x40}
  - {series: gpu_usher_inventory_blind_spots, values: 0x40}
  - {series: gpu_usher_certificate_expiry_timestamp_seconds, values: 200000x40}
  - {series: gpu_usher_config_valid, values: 1x40}
  - {series: gpu_usher_heap_used_ratio, values: 0.75x40}
  - {series: gpu_usher_pool_memory_overflowed, values: 0x40}
  - {series: 'gpu_usher_http_errors_total{status="500"}', values: 0x40}
  - {series: 'gpu_usher_config_live{pod="a", hash="1"}', values: 1x40}
  - {series: 'gpu_usher_config_live{pod="b", hash="1"}', values: 1x40}
  - {series: gpu_usher_webhook_configurations_missing, values: 0x40}
  - {series: gpu_usher_policy_unknown_names, values: 0x40}
  - {series: 'gpu_usher_history_unwritable', values: 0x40}
  - {series: 'gpu_usher_monitor_last_round_timestamp_seconds', values: 0+60x40}
  - {series: 'gpu_usher_scale_up_failing{pool="a"}', values: 0x40}
  - {series: 'gpu_usher_pods_waiting{cause="busy"}', values: 9x40}
  - {series: 'gpu_usher_gpus_unhealthy{pool="a"}', values: 0x40}
  - {series: 'gpu_usher_decisions_total{verdict="deny"}', values: 0+2x40}
  promql_expr_test:
  - {expr: count(ALERTS), eval_time: 35m, exp_samples: []}
- name: everything wrong
  interval: 1m
  input_series:
  - {series: 'up{job="gpu-usher"}', values: 0x40}
  - {series: gpu_usher_inventory_blind_spots, values: 1x40}
  - {series: gpu_usher_certificate_expiry_timestamp_seconds, values: 3600x40}
  - {series: gpu_usher_config_valid, values: 0x40}
  - {series: gpu_usher_heap_used_ratio, values: 0.82x40}
  - {series: gpu_usher_pool_memory_overflowed, values: 1x40}
  - {series: 'gpu_usher_http_errors_total{status="500"}', values: 0+1x40}
  - {series: 'gpu_usher_config_live{pod="a", hash="1"}', values: 1x40}
  - {series: 'gpu_usher_config_live{pod="b", hash="2"}', values: 1x40}
  - {series: gpu_usher_webhook_configurations_missing, values: 2x40}
  - {series: gpu_usher_policy_unknown_names, values: 1x40}
  - {series: 'gpu_usher_history_unwritable', values: 1x40}
  - {series: 'gpu_usher_monitor_last_round_timestamp_seconds', values: 0x40}
  - {series: 'gpu_usher_scale_up_failing{pool="a"}', values: 1x40}
  - {series: 'gpu_usher_pods_waiting{cause="fragmented"}', values: 9x40}
  - {series: 'gpu_usher_gpus_unhealthy{pool="a"}', values: 1x40}
  - {series: 'gpu_usher_decisions_total{verdict="deny"}', values: 0x32 100+100x7}
  promql_expr_test:
  - {expr: 'count(ALERTS{alertstate="firing"})', eval_time: 35m, exp_samples: [{labels: "{}", value: 16}]}
