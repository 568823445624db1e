- id: gpu-usher
  name: gpu-usher check
  description: Refuses manifests whose GPU pods could never run. It builds itself on first use, with a JDK and Maven.
  entry: bin/gpu-usher check
  language: script
  files: \.ya?ml$
  require_serial: true
