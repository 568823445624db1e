# The clouds' accelerator machines, and GPU models. docs/inventory.md says how to add to it.
#
# The figures are model-compiled, as of August 2026, from:
#   AWS     aws/karpenter-provider-aws and kubernetes/autoscaler (Apache-2.0)
#   Google  GoogleCloudPlatform/cluster-autoscaler and Cyclenerd/google-cloud-pricing-cost-calculator (Apache-2.0);
#           N1 sizes follow Google's published ratios of memory to cores
#   Azure   kubernetes/autoscaler and Azure/karpenter-provider-azure (Apache-2.0), and Azure's pages on VM sizes
#   Models  dstackai/gpuhunt (MPL-2.0; numbers only) and NVIDIA/k8s-device-plugin (Apache-2.0)
# Recalled, not confirmed: the memory of the K80, M60, A30 and MI325X; gkeCores; the sizes of trn2.3xlarge and trn2u.48xlarge.

# gib:      nominal memory of one device; 0 if unknown
# gke, aws: the value of GKE's and of Karpenter's model label; awsMib is the memory that Karpenter gives it
# products: values of nvidia.com/gpu.product
# gkeCores: by the number attached to an N1 machine, the most cores that it may have
models:
- {name: k80, maker: nvidia, gib: 12, gke: nvidia-tesla-k80, products: [Tesla-K80], gkeCores: {1: 8, 2: 16, 4: 32, 8: 64}}
- {name: m60, maker: nvidia, gib: 8, products: [Tesla-M60]}
- {name: p4, maker: nvidia, gib: 8, gke: nvidia-tesla-p4, products: [Tesla-P4], gkeCores: {1: 24, 2: 48}}
- {name: p100, maker: nvidia, gib: 16, gke: nvidia-tesla-p100, products: [Tesla-P100-PCIE-16GB], gkeCores: {1: 16, 2: 32}}
- {name: v100-16gb, maker: nvidia, gib: 16, gke: nvidia-tesla-v100, aws: v100, products: [Tesla-V100-SXM2-16GB, Tesla-V100-PCIE-16GB], gkeCores: {1: 12, 2: 24, 4: 48}}
- {name: v100-32gb, maker: nvidia, gib: 32, aws: v100, awsMib: '32768', products: [Tesla-V100-SXM2-32GB]}
- {name: t4, maker: nvidia, gib: 16, gke: nvidia-tesla-t4, aws: t4, awsMib: '16384', products: [Tesla-T4], gkeCores: {1: 48, 2: 48}}
- {name: t4g, maker: nvidia, gib: 16, aws: t4g, awsMib: '16384', products: [NVIDIA-T4G]}
- {name: a10, maker: nvidia, gib: 24, products: [NVIDIA-A10]}
- {name: a10g, maker: nvidia, gib: 24, aws: a10g, awsMib: '22888', products: [NVIDIA-A10G]}
- {name: a30, maker: nvidia, gib: 24, products: [NVIDIA-A30]}
- {name: a40, maker: nvidia, gib: 48, products: [NVIDIA-A40]}
- {name: rtx-a6000, maker: nvidia, gib: 48, products: [NVIDIA-RTX-A6000]}
- {name: a100-40gb, maker: nvidia, gib: 40, gke: nvidia-tesla-a100, aws: a100, awsMib: '40960', products: [NVIDIA-A100-SXM4-40GB, A100-SXM4-40GB, NVIDIA-A100-PCIE-40GB]}
- {name: a100-80gb, maker: nvidia, gib: 80, gke: nvidia-a100-80gb, aws: a100, awsMib: '81920', products: [NVIDIA-A100-SXM4-80GB, NVIDIA-A100-80GB-PCIe]}
- {name: l4, maker: nvidia, gib: 24, gke: nvidia-l4, aws: l4, awsMib: '22888', products: [NVIDIA-L4]}
- {name: l40, maker: nvidia, gib: 48, products: [NVIDIA-L40]}
- {name: l40s, maker: nvidia, gib: 48, aws: l40s, awsMib: '45776', products: [NVIDIA-L40S]}
- {name: h100, maker: nvidia, gib: 80, gke: nvidia-h100-80gb, aws: h100, awsMib: '81920', products: [NVIDIA-H100-80GB-HBM3]}
- {name: h100-mega, maker: nvidia, gib: 80, gke: nvidia-h100-mega-80gb, products: [NVIDIA-H100-80GB-HBM3]}
- {name: h100-nvl, maker: nvidia, gib: 94, products: [NVIDIA-H100-NVL]}
- {name: h200, maker: nvidia, gib: 141, gke: nvidia-h200-141gb, aws: h200, awsMib: '144384', products: [NVIDIA-H200, NVIDIA-H200-NVL]}
- {name: gh200, maker: nvidia, gib: 96, products: [NVIDIA-GH200-480GB]}
- {name: b200, maker: nvidia, gib: 180, gke: nvidia-b200, aws: b200, awsMib: '183359', products: [NVIDIA-B200]}
- {name: gb200, maker: nvidia, gib: 186, gke: nvidia-gb200, aws: b200, products: [NVIDIA-GB200]}
- {name: b300, maker: nvidia, gib: 270, aws: b300, awsMib: '275040', products: [NVIDIA-B300-SXM6-AC]}
- {name: gb300, maker: nvidia, gib: 288, gke: nvidia-gb300, products: [NVIDIA-GB300]}
- {name: rtx-pro-4500, maker: nvidia, gib: 32, aws: rtx-pro-4500, awsMib: '32768'}
- {name: rtx-pro-6000, maker: nvidia, gib: 96, gke: nvidia-rtx-pro-6000, aws: rtx-pro-server-6000, awsMib: '98304', products: [NVIDIA-RTX-PRO-6000-Blackwell-Server-Edition]}
- {name: radeon-pro-v520, maker: amd, gib: 8, aws: radeon-pro-v520, awsMib: '8192'}
- {name: radeon-pro-v620, maker: amd, gib: 0}
- {name: radeon-pro-v710, maker: amd, gib: 0}
- {name: mi25, maker: amd, gib: 0}
- {name: mi210, maker: amd, gib: 64}
- {name: mi300x, maker: amd, gib: 192}
- {name: mi325x, maker: amd, gib: 256}
- {name: mi355x, maker: amd, gib: 288}
- {name: gaudi, maker: habana, gib: 32, aws: gaudi-hl-205}

# vendors: the accelerators that it sells, by their usual resource names
# form:    its machine types' names
# cpuOnly: types, families and categories that never have an accelerator. Any other unlisted type is unknown
# arm:     types with Arm processors
# parts:   what a type's name says; each pattern's first group
# reserved: what a node cannot allocate. `kernel` is the share of memory that Linux never shows (an estimate). `cores` and
#          `gib` give the share that is kept of each bracket, by where it starts; `mibByCores` is kept on top, by size
# types:   cores and GiB of the whole machine, which a node never has all of; its model; the devices that a node
#          advertises when they are not shared; `atMost` where a figure is only a bound; `gpuGib` for part of a GPU
clouds:
- name: aws
  vendors: [nvidia.com/gpu, amd.com/gpu, aws.amazon.com/neuron, habana.ai/gaudi, microsoft.com/directx]
  form: '[a-z][-a-z0-9]*\.[-a-z0-9]+'
  cpuOnly: '(c|m|r|t|i|im|is|z|x|d|h|u|f|vt|hpc|mac)([-\d].*)?|a(1.*)?'
  arm: '(g5g|p6e-gb\d+)\..+'
  parts: {family: '([^.]+)\..+', category: '([a-z]+).*', generation: '[a-z]+(\d+).*', size: '.+\.(.+)'}
  # From awslabs/amazon-eks-ami (nodeadm): 255 MiB and 11 for each pod, and 100 for eviction. The pods are taken to be 58, 234 or 737.
  reserved: {kernel: 0.04, cores: {0: 0.06, 1: 0.01, 2: 0.005, 4: 0.0025}, mibByCores: {0: 993, 9: 2929, 33: 8462}}
  types:
    dl1.24xlarge: {cpu: 96, gib: 768, model: gaudi, devices: {habana.ai/gaudi: 8}}
    dl2q.24xlarge: {cpu: 96, gib: 768, model: qualcomm-ai100}
    g4ad.xlarge: {cpu: 4, gib: 16, model: radeon-pro-v520, devices: {amd.com/gpu: 1}}
    g4ad.2xlarge: {cpu: 8, gib: 32, model: radeon-pro-v520, devices: {amd.com/gpu: 1}}
    g4ad.4xlarge: {cpu: 16, gib: 64, model: radeon-pro-v520, devices: {amd.com/gpu: 1}}
    g4ad.8xlarge: {cpu: 32, gib: 128, model: radeon-pro-v520, devices: {amd.com/gpu: 2}}
    g4ad.16xlarge: {cpu: 64, gib: 256, model: radeon-pro-v520, devices: {amd.com/gpu: 4}}
    g4dn.xlarge: {cpu: 4, gib: 16, model: t4, devices: {nvidia.com/gpu: 1}}
    g4dn.2xlarge: {cpu: 8, gib: 32, model: t4, devices: {nvidia.com/gpu: 1}}
    g4dn.4xlarge: {cpu: 16, gib: 64, model: t4, devices: {nvidia.com/gpu: 1}}
    g4dn.8xlarge: {cpu: 32, gib: 128, model: t4, devices: {nvidia.com/gpu: 1}}
    g4dn.12xlarge: {cpu: 48, gib: 192, model: t4, devices: {nvidia.com/gpu: 4}}
    g4dn.16xlarge: {cpu: 64, gib: 256, model: t4, devices: {nvidia.com/gpu: 1}}
    g4dn.metal: {cpu: 96, gib: 384, model: t4, devices: {nvidia.com/gpu: 8}}
    g5.xlarge: {cpu: 4, gib: 16, model: a10g, devices: {nvidia.com/gpu: 1}}
    g5.2xlarge: {cpu: 8, gib: 32, model: a10g, devices: {nvidia.com/gpu: 1}}
    g5.4xlarge: {cpu: 16, gib: 64, model: a10g, devices: {nvidia.com/gpu: 1}}
    g5.8xlarge: {cpu: 32, gib: 128, model: a10g, devices: {nvidia.com/gpu: 1}}
    g5.12xlarge: {cpu: 48, gib: 192, model: a10g, devices: {nvidia.com/gpu: 4}}
    g5.16xlarge: {cpu: 64, gib: 256, model: a10g, devices: {nvidia.com/gpu: 1}}
    g5.24xlarge: {cpu: 96, gib: 384, model: a10g, devices: {nvidia.com/gpu: 4}}
    g5.48xlarge: {cpu: 192, gib: 768, model: a10g, devices: {nvidia.com/gpu: 8}}
    g5g.xlarge: {cpu: 4, gib: 8, model: t4g, devices: {nvidia.com/gpu: 1}}
    g5g.2xlarge: {cpu: 8, gib: 16, model: t4g, devices: {nvidia.com/gpu: 1}}
    g5g.4xlarge: {cpu: 16, gib: 32, model: t4g, devices: {nvidia.com/gpu: 1}}
    g5g.8xlarge: {cpu: 32, gib: 64, model: t4g, devices: {nvidia.com/gpu: 1}}
    g5g.16xlarge: {cpu: 64, gib: 128, model: t4g, devices: {nvidia.com/gpu: 2}}
    g5g.metal: {cpu: 64, gib: 128, model: t4g, devices: {nvidia.com/gpu: 2}}
    g6.xlarge: {cpu: 4, gib: 16, model: l4, devices: {nvidia.com/gpu: 1}}
    g6.2xlarge: {cpu: 8, gib: 32, model: l4, devices: {nvidia.com/gpu: 1}}
    g6.4xlarge: {cpu: 16, gib: 64, model: l4, devices: {nvidia.com/gpu: 1}}
    g6.8xlarge: {cpu: 32, gib: 128, model: l4, devices: {nvidia.com/gpu: 1}}
    g6.12xlarge: {cpu: 48, gib: 192, model: l4, devices: {nvidia.com/gpu: 4}}
    g6.16xlarge: {cpu: 64, gib: 256, model: l4, devices: {nvidia.com/gpu: 1}}
    g6.24xlarge: {cpu: 96, gib: 384, model: l4, devices: {nvidia.com/gpu: 4}}
    g6.48xlarge: {cpu: 192, gib: 768, model: l4, devices: {nvidia.com/gpu: 8}}
    g6e.xlarge: {cpu: 4, gib: 32, model: l40s, devices: {nvidia.com/gpu: 1}}
    g6e.2xlarge: {cpu: 8, gib: 64, model: l40s, devices: {nvidia.com/gpu: 1}}
    g6e.4xlarge: {cpu: 16, gib: 128, model: l40s, devices: {nvidia.com/gpu: 1}}
    g6e.8xlarge: {cpu: 32, gib: 256, model: l40s, devices: {nvidia.com/gpu: 1}}
    g6e.12xlarge: {cpu: 48, gib: 384, model: l40s, devices: {nvidia.com/gpu: 4}}
    g6e.16xlarge: {cpu: 64, gib: 512, model: l40s, devices: {nvidia.com/gpu: 1}}
    g6e.24xlarge: {cpu: 96, gib: 768, model: l40s, devices: {nvidia.com/gpu: 4}}
    g6e.48xlarge: {cpu: 192, gib: 1536, model: l40s, devices: {nvidia.com/gpu: 8}}
    g6f.large: {cpu: 2, gib: 8, model: l4, atMost: {nvidia.com/gpu: 1}, gpuGib: 3, awsMib: '2861'}
    g6f.xlarge: {cpu: 4, gib: 16, model: l4, atMost: {nvidia.com/gpu: 1}, gpuGib: 3, awsMib: '2861'}
    g6f.2xlarge: {cpu: 8, gib: 32, model: l4, atMost: {nvidia.com/gpu: 1}, gpuGib: 6, awsMib: '5722'}
    g6f.4xlarge: {cpu: 16, gib: 64, model: l4, atMost: {nvidia.com/gpu: 1}, gpuGib: 12, awsMib: '11444'}
    g7.2xlarge: {cpu: 8, gib: 32, model: rtx-pro-4500, devices: {nvidia.com/gpu: 1}}
    g7.4xlarge: {cpu: 16, gib: 64, model: rtx-pro-4500, devices: {nvidia.com/gpu: 1}}
    g7.8xlarge: {cpu: 32, gib: 128, model: rtx-pro-4500, devices: {nvidia.com/gpu: 1}}
    g7.12xlarge: {cpu: 48, gib: 192, model: rtx-pro-4500, devices: {nvidia.com/gpu: 2}}
    g7.24xlarge: {cpu: 96, gib: 384, model: rtx-pro-4500, devices: {nvidia.com/gpu: 4}}
    g7.48xlarge: {cpu: 192, gib: 768, model: rtx-pro-4500, devices: {nvidia.com/gpu: 8}}
    g7e.2xlarge: {cpu: 8, gib: 64, model: rtx-pro-6000, devices: {nvidia.com/gpu: 1}}
    g7e.4xlarge: {cpu: 16, gib: 128, model: rtx-pro-6000, devices: {nvidia.com/gpu: 1}}
    g7e.8xlarge: {cpu: 32, gib: 256, model: rtx-pro-6000, devices: {nvidia.com/gpu: 1}}
    g7e.12xlarge: {cpu: 48, gib: 512, model: rtx-pro-6000, devices: {nvidia.com/gpu: 2}}
    g7e.24xlarge: {cpu: 96, gib: 1024, model: rtx-pro-6000, devices: {nvidia.com/gpu: 4}}
    g7e.48xlarge: {cpu: 192, gib: 2048, model: rtx-pro-6000, devices: {nvidia.com/gpu: 8}}
    gr6.4xlarge: {cpu: 16, gib: 128, model: l4, devices: {nvidia.com/gpu: 1}}
    gr6.8xlarge: {cpu: 32, gib: 256, model: l4, devices: {nvidia.com/gpu: 1}}
    gr6f.4xlarge: {cpu: 16, gib: 128, model: l4, atMost: {nvidia.com/gpu: 1}, gpuGib: 12, awsMib: '11444'}
    inf1.xlarge: {cpu: 4, gib: 8, model: inferentia, devices: {aws.amazon.com/neuron: 1, aws.amazon.com/neuroncore: 4}}
    inf1.2xlarge: {cpu: 8, gib: 16, model: inferentia, devices: {aws.amazon.com/neuron: 1, aws.amazon.com/neuroncore: 4}}
    inf1.6xlarge: {cpu: 24, gib: 48, model: inferentia, devices: {aws.amazon.com/neuron: 4, aws.amazon.com/neuroncore: 16}}
    inf1.24xlarge: {cpu: 96, gib: 192, model: inferentia, devices: {aws.amazon.com/neuron: 16, aws.amazon.com/neuroncore: 64}}
    inf2.xlarge: {cpu: 4, gib: 16, model: inferentia2, devices: {aws.amazon.com/neuron: 1, aws.amazon.com/neuroncore: 2}}
    inf2.8xlarge: {cpu: 32, gib: 128, model: inferentia2, devices: {aws.amazon.com/neuron: 1, aws.amazon.com/neuroncore: 2}}
    inf2.24xlarge: {cpu: 96, gib: 384, model: inferentia2, devices: {aws.amazon.com/neuron: 6, aws.amazon.com/neuroncore: 12}}
    inf2.48xlarge: {cpu: 192, gib: 768, model: inferentia2, devices: {aws.amazon.com/neuron: 12, aws.amazon.com/neuroncore: 24}}
    p3.2xlarge: {cpu: 8, gib: 61, model: v100-16gb, devices: {nvidia.com/gpu: 1}}
    p3.8xlarge: {cpu: 32, gib: 244, model: v100-16gb, devices: {nvidia.com/gpu: 4}}
    p3.16xlarge: {cpu: 64, gib: 488, model: v100-16gb, devices: {nvidia.com/gpu: 8}}
    p3dn.24xlarge: {cpu: 96, gib: 768, model: v100-32gb, devices: {nvidia.com/gpu: 8}}
    p4d.24xlarge: {cpu: 96, gib: 1152, model: a100-40gb, devices: {nvidia.com/gpu: 8}}
    p4de.24xlarge: {cpu: 96, gib: 1152, model: a100-80gb, devices: {nvidia.com/gpu: 8}}
    p5.4xlarge: {cpu: 16, gib: 256, model: h100, devices: {nvidia.com/gpu: 1}}
    p5.48xlarge: {cpu: 192, gib: 2048, model: h100, devices: {nvidia.com/gpu: 8}}
    p5e.48xlarge: {cpu: 192, gib: 2048, model: h200, devices: {nvidia.com/gpu: 8}}
    p5en.48xlarge: {cpu: 192, gib: 2048, model: h200, devices: {nvidia.com/gpu: 8}}
    p6-b200.48xlarge: {cpu: 192, gib: 2048, model: b200, devices: {nvidia.com/gpu: 8}}
    p6-b300.48xlarge: {cpu: 192, gib: 4096, model: b300, devices: {nvidia.com/gpu: 8}}
    p6e-gb200.36xlarge: {cpu: 144, gib: 960, model: gb200, devices: {nvidia.com/gpu: 4}}
    trn1.2xlarge: {cpu: 8, gib: 32, model: trainium, devices: {aws.amazon.com/neuron: 1, aws.amazon.com/neuroncore: 2}}
    trn1.32xlarge: {cpu: 128, gib: 512, model: trainium, devices: {aws.amazon.com/neuron: 16, aws.amazon.com/neuroncore: 32}}
    trn1n.32xlarge: {cpu: 128, gib: 512, model: trainium, devices: {aws.amazon.com/neuron: 16, aws.amazon.com/neuroncore: 32}}
    trn2.3xlarge: {cpu: 12, gib: 128, model: trainium2, devices: {aws.amazon.com/neuron: 1, aws.amazon.com/neuroncore: 4}, atMost: {aws.amazon.com/neuroncore: 8}}
    trn2u.48xlarge: {cpu: 192, gib: 2048, model: trainium2, devices: {aws.amazon.com/neuron: 16, aws.amazon.com/neuroncore: 128}}
    trn2.48xlarge: {cpu: 192, gib: 2048, model: trainium2, devices: {aws.amazon.com/neuron: 16, aws.amazon.com/neuroncore: 128}}
- name: gcp
  vendors: [nvidia.com/gpu, google.com/tpu]
  form: '[a-z]+\d[a-z]*-(standard|high|mega|ultra|hyper|edge|max|custom|micro|small|medium).*'
  # N1 is missing because GPUs can be attached to it.
  cpuOnly: '(e2|n2|n4|c2|c3|c4|t2|m[1-4]|z3|h3|h4|x4)[a-z]?(-.+)?'
  arm: '(a4x|t2a|c4a|n4a)-.+'
  parts: {family: '([^-]+)-.+'}
  # From GKE's page "Plan node sizes", and 100 MiB for eviction.
  reserved: {kernel: 0.025, cores: {0: 0.06, 1: 0.01, 2: 0.005, 4: 0.0025}, gib: {0: 0.25, 4: 0.2, 8: 0.1, 16: 0.06, 128: 0.02}, mibByCores: {0: 100}}
  types:
    a2-highgpu-1g: {cpu: 12, gib: 85, model: a100-40gb, devices: {nvidia.com/gpu: 1}}
    a2-highgpu-2g: {cpu: 24, gib: 170, model: a100-40gb, devices: {nvidia.com/gpu: 2}}
    a2-highgpu-4g: {cpu: 48, gib: 340, model: a100-40gb, devices: {nvidia.com/gpu: 4}}
    a2-highgpu-8g: {cpu: 96, gib: 680, model: a100-40gb, devices: {nvidia.com/gpu: 8}}
    a2-megagpu-16g: {cpu: 96, gib: 1360, model: a100-40gb, devices: {nvidia.com/gpu: 16}}
    a2-ultragpu-1g: {cpu: 12, gib: 170, model: a100-80gb, devices: {nvidia.com/gpu: 1}}
    a2-ultragpu-2g: {cpu: 24, gib: 340, model: a100-80gb, devices: {nvidia.com/gpu: 2}}
    a2-ultragpu-4g: {cpu: 48, gib: 680, model: a100-80gb, devices: {nvidia.com/gpu: 4}}
    a2-ultragpu-8g: {cpu: 96, gib: 1360, model: a100-80gb, devices: {nvidia.com/gpu: 8}}
    a2-ultragpu-1g-nolssd: {cpu: 12, gib: 170, model: a100-80gb, devices: {nvidia.com/gpu: 1}}
    a2-ultragpu-2g-nolssd: {cpu: 24, gib: 340, model: a100-80gb, devices: {nvidia.com/gpu: 2}}
    a2-ultragpu-4g-nolssd: {cpu: 48, gib: 680, model: a100-80gb, devices: {nvidia.com/gpu: 4}}
    a2-ultragpu-8g-nolssd: {cpu: 96, gib: 1360, model: a100-80gb, devices: {nvidia.com/gpu: 8}}
    a3-edgegpu-8g: {cpu: 208, gib: 1872, model: h100, devices: {nvidia.com/gpu: 8}}
    a3-edgegpu-8g-nolssd: {cpu: 208, gib: 1872, model: h100, devices: {nvidia.com/gpu: 8}}
    a3-highgpu-1g: {cpu: 26, gib: 234, model: h100, devices: {nvidia.com/gpu: 1}}
    a3-highgpu-2g: {cpu: 52, gib: 468, model: h100, devices: {nvidia.com/gpu: 2}}
    a3-highgpu-4g: {cpu: 104, gib: 936, model: h100, devices: {nvidia.com/gpu: 4}}
    a3-highgpu-8g: {cpu: 208, gib: 1872, model: h100, devices: {nvidia.com/gpu: 8}}
    a3-highgpu-1g-nolssd: {cpu: 26, gib: 234, model: h100, devices: {nvidia.com/gpu: 1}}
    a3-highgpu-2g-nolssd: {cpu: 52, gib: 468, model: h100, devices: {nvidia.com/gpu: 2}}
    a3-highgpu-4g-nolssd: {cpu: 104, gib: 936, model: h100, devices: {nvidia.com/gpu: 4}}
    a3-highgpu-8g-nolssd: {cpu: 208, gib: 1872, model: h100, devices: {nvidia.com/gpu: 8}}
    a3-megagpu-8g: {cpu: 208, gib: 1872, model: h100-mega, devices: {nvidia.com/gpu: 8}}
    a3-megagpu-8g-nolssd: {cpu: 208, gib: 1872, model: h100-mega, devices: {nvidia.com/gpu: 8}}
    a3-ultragpu-8g: {cpu: 224, gib: 2952, model: h200, devices: {nvidia.com/gpu: 8}}
    a3-ultragpu-8g-nolssd: {cpu: 224, gib: 2952, model: h200, devices: {nvidia.com/gpu: 8}}
    a4-highgpu-8g: {cpu: 224, gib: 3968, model: b200, devices: {nvidia.com/gpu: 8}}
    a4-highgpu-8g-nolssd: {cpu: 224, gib: 3968, model: b200, devices: {nvidia.com/gpu: 8}}
    a4x-highgpu-4g: {cpu: 140, gib: 884, model: gb200, devices: {nvidia.com/gpu: 4}}
    a4x-highgpu-4g-nolssd: {cpu: 140, gib: 884, model: gb200, devices: {nvidia.com/gpu: 4}}
    a4x-maxgpu-4g-metal: {cpu: 144, gib: 960, model: gb300, devices: {nvidia.com/gpu: 4}}
    ct3-hightpu-4t: {cpu: 96, gib: 340, model: tpu-v3-device, devices: {google.com/tpu: 4}}
    ct3p-hightpu-4t: {cpu: 48, gib: 340, model: tpu-v3-slice, devices: {google.com/tpu: 4}}
    ct4l-hightpu-4t: {cpu: 48, gib: 340, model: tpu-v4-lite-device, devices: {google.com/tpu: 4}}
    ct4p-hightpu-4t: {cpu: 240, gib: 407, model: tpu-v4-podslice, devices: {google.com/tpu: 4}}
    ct5l-hightpu-1t: {cpu: 24, gib: 48, model: tpu-v5-lite-device, devices: {google.com/tpu: 1}}
    ct5l-hightpu-4t: {cpu: 112, gib: 192, model: tpu-v5-lite-device, devices: {google.com/tpu: 4}}
    ct5l-hightpu-8t: {cpu: 224, gib: 384, model: tpu-v5-lite-device, devices: {google.com/tpu: 8}}
    ct5lp-hightpu-1t: {cpu: 24, gib: 48, model: tpu-v5-lite-podslice, devices: {google.com/tpu: 1}}
    ct5lp-hightpu-4t: {cpu: 112, gib: 192, model: tpu-v5-lite-podslice, devices: {google.com/tpu: 4}}
    ct5lp-hightpu-8t: {cpu: 224, gib: 384, model: tpu-v5-lite-podslice, devices: {google.com/tpu: 8}}
    ct5p-hightpu-4t: {cpu: 208, gib: 448, model: tpu-v5p-slice, devices: {google.com/tpu: 4}}
    ct6e-standard-1t: {cpu: 44, gib: 176, model: tpu-v6e-slice, devices: {google.com/tpu: 1}}
    ct6e-standard-4t: {cpu: 180, gib: 720, model: tpu-v6e-slice, devices: {google.com/tpu: 4}}
    ct6e-standard-8t: {cpu: 360, gib: 1440, model: tpu-v6e-slice, devices: {google.com/tpu: 8}}
    g2-standard-4: {cpu: 4, gib: 16, model: l4, devices: {nvidia.com/gpu: 1}}
    g2-standard-8: {cpu: 8, gib: 32, model: l4, devices: {nvidia.com/gpu: 1}}
    g2-standard-12: {cpu: 12, gib: 48, model: l4, devices: {nvidia.com/gpu: 1}}
    g2-standard-16: {cpu: 16, gib: 64, model: l4, devices: {nvidia.com/gpu: 1}}
    g2-standard-24: {cpu: 24, gib: 96, model: l4, devices: {nvidia.com/gpu: 2}}
    g2-standard-32: {cpu: 32, gib: 128, model: l4, devices: {nvidia.com/gpu: 1}}
    g2-standard-48: {cpu: 48, gib: 192, model: l4, devices: {nvidia.com/gpu: 4}}
    g2-standard-96: {cpu: 96, gib: 384, model: l4, devices: {nvidia.com/gpu: 8}}
    g4-standard-6: {cpu: 6, gib: 22, model: rtx-pro-6000, devices: {nvidia.com/gpu: 1}, gpuGib: 12}
    g4-standard-12: {cpu: 12, gib: 45, model: rtx-pro-6000, devices: {nvidia.com/gpu: 1}, gpuGib: 24}
    g4-standard-24: {cpu: 24, gib: 90, model: rtx-pro-6000, devices: {nvidia.com/gpu: 1}, gpuGib: 48}
    g4-standard-48: {cpu: 48, gib: 180, model: rtx-pro-6000, devices: {nvidia.com/gpu: 1}}
    g4-standard-96: {cpu: 96, gib: 360, model: rtx-pro-6000, devices: {nvidia.com/gpu: 2}}
    g4-standard-192: {cpu: 192, gib: 720, model: rtx-pro-6000, devices: {nvidia.com/gpu: 4}}
    g4-standard-384: {cpu: 384, gib: 1440, model: rtx-pro-6000, devices: {nvidia.com/gpu: 8}}
    tpu7-standard-1t: {cpu: 56, gib: 240, model: tpu7, devices: {google.com/tpu: 1}}
    tpu7-standard-4t: {cpu: 224, gib: 960, model: tpu7, devices: {google.com/tpu: 4}}
    tpu7x-standard-1t: {cpu: 56, gib: 240, model: tpu7x, devices: {google.com/tpu: 1}}
    tpu7x-standard-4t: {cpu: 224, gib: 960, model: tpu7x, devices: {google.com/tpu: 4}}
    tpu7x-ultranet-4t: {cpu: 224, gib: 992, model: tpu7x, devices: {google.com/tpu: 4}}
    n1-standard-1: {cpu: 1, gib: 3.75}
    n1-standard-2: {cpu: 2, gib: 7.5}
    n1-standard-4: {cpu: 4, gib: 15}
    n1-standard-8: {cpu: 8, gib: 30}
    n1-standard-16: {cpu: 16, gib: 60}
    n1-standard-32: {cpu: 32, gib: 120}
    n1-standard-64: {cpu: 64, gib: 240}
    n1-standard-96: {cpu: 96, gib: 360}
    n1-highmem-2: {cpu: 2, gib: 13}
    n1-highmem-4: {cpu: 4, gib: 26}
    n1-highmem-8: {cpu: 8, gib: 52}
    n1-highmem-16: {cpu: 16, gib: 104}
    n1-highmem-32: {cpu: 32, gib: 208}
    n1-highmem-64: {cpu: 64, gib: 416}
    n1-highmem-96: {cpu: 96, gib: 624}
    n1-highcpu-2: {cpu: 2, gib: 1.8}
    n1-highcpu-4: {cpu: 4, gib: 3.6}
    n1-highcpu-8: {cpu: 8, gib: 7.2}
    n1-highcpu-16: {cpu: 16, gib: 14.4}
    n1-highcpu-32: {cpu: 32, gib: 28.8}
    n1-highcpu-64: {cpu: 64, gib: 57.6}
    n1-highcpu-96: {cpu: 96, gib: 86.4}
- name: azure
  vendors: [nvidia.com/gpu, amd.com/gpu, microsoft.com/directx]
  form: 'Standard_.+'
  cpuOnly: '[ABDEFHLM]|Standard_[ABDEFGHLM].*'
  arm: '.+_GB[23]00_.+'
  # Karpenter takes the GPU's name from the size's, so the V100 sizes have none. How it reads the
  # RTX PRO sizes' names is not known, so they get none here and no selector is written for them.
  parts: {category: 'Standard_([A-Z]).*', generation: '.+_v(\d+)', skuGpu: 'Standard_[^_]+_(?:NDR_)?([A-Z]+\d+X?)_v\d+'}
  # From AKS's page "Node resource reservations": 20 MB for each of 250 pods and 50 more, or a quarter if that is less.
  reserved: {kernel: 0.025, cores: {0: 0.06, 1: 0.04, 2: 0.02, 4: 0.01}, gib: {0: 0.25, 19: 0}, mibByCores: {0: 100}}
  types:
    Standard_NV6ads_A10_v5: {cpu: 6, gib: 55, model: a10, devices: {nvidia.com/gpu: 1}, gpuGib: 4}
    Standard_NC8ads_A10_v4: {cpu: 8, gib: 100, model: a10, devices: {nvidia.com/gpu: 1}, gpuGib: 12}
    Standard_NV12ads_A10_v5: {cpu: 12, gib: 110, model: a10, devices: {nvidia.com/gpu: 1}, gpuGib: 8}
    Standard_NC16ads_A10_v4: {cpu: 16, gib: 200, model: a10, devices: {nvidia.com/gpu: 1}}
    Standard_NV18ads_A10_v5: {cpu: 18, gib: 220, model: a10, devices: {nvidia.com/gpu: 1}, gpuGib: 12}
    Standard_NC32ads_A10_v4: {cpu: 32, gib: 400, model: a10, devices: {nvidia.com/gpu: 2}}
    Standard_NV36adms_A10_v5: {cpu: 36, gib: 880, model: a10, devices: {nvidia.com/gpu: 1}}
    Standard_NV36ads_A10_v5: {cpu: 36, gib: 440, model: a10, devices: {nvidia.com/gpu: 1}}
    Standard_NV72ads_A10_v5: {cpu: 72, gib: 880, model: a10, devices: {nvidia.com/gpu: 2}}
    Standard_ND96asr_v4: {cpu: 96, gib: 900, model: a100-40gb, devices: {nvidia.com/gpu: 8}}
    Standard_NC24ads_A100_v4: {cpu: 24, gib: 220, model: a100-80gb, devices: {nvidia.com/gpu: 1}}
    Standard_NC48ads_A100_v4: {cpu: 48, gib: 440, model: a100-80gb, devices: {nvidia.com/gpu: 2}}
    Standard_NC96ads_A100_v4: {cpu: 96, gib: 880, model: a100-80gb, devices: {nvidia.com/gpu: 4}}
    Standard_ND96amsr_A100_v4: {cpu: 96, gib: 1800, model: a100-80gb, devices: {nvidia.com/gpu: 8}}
    Standard_ND128isr_NDR_GB200_v6: {cpu: 128, gib: 900, model: gb200, devices: {nvidia.com/gpu: 4}}
    Standard_ND128isr_GB300_v6: {cpu: 128, gib: 864, model: gb300, devices: {nvidia.com/gpu: 4}}
    Standard_ND96isr_H100_v5: {cpu: 96, gib: 1900, model: h100, devices: {nvidia.com/gpu: 8}}
    Standard_NC40ads_H100_v5: {cpu: 40, gib: 320, model: h100-nvl, devices: {nvidia.com/gpu: 1}}
    Standard_NCC40ads_H100_v5: {cpu: 40, gib: 320, model: h100-nvl, devices: {nvidia.com/gpu: 1}}
    Standard_NC80adis_H100_v5: {cpu: 80, gib: 640, model: h100-nvl, devices: {nvidia.com/gpu: 2}}
    Standard_ND96isr_H200_v5: {cpu: 96, gib: 1850, model: h200, devices: {nvidia.com/gpu: 8}}
    Standard_NV6s_v2: {cpu: 6, gib: 112, model: m60, devices: {nvidia.com/gpu: 1}}
    Standard_NV12s_v2: {cpu: 12, gib: 224, model: m60, devices: {nvidia.com/gpu: 2}}
    Standard_NV12s_v3: {cpu: 12, gib: 112, model: m60, devices: {nvidia.com/gpu: 1}}
    Standard_NV24s_v2: {cpu: 24, gib: 448, model: m60, devices: {nvidia.com/gpu: 4}}
    Standard_NV24s_v3: {cpu: 24, gib: 224, model: m60, devices: {nvidia.com/gpu: 2}}
    Standard_NV48s_v3: {cpu: 48, gib: 448, model: m60, devices: {nvidia.com/gpu: 4}}
    Standard_NV4as_v4: {cpu: 4, gib: 14, model: mi25, atMost: {amd.com/gpu: 1}}
    Standard_NV8as_v4: {cpu: 8, gib: 28, model: mi25, atMost: {amd.com/gpu: 1}}
    Standard_NV16as_v4: {cpu: 16, gib: 56, model: mi25, atMost: {amd.com/gpu: 1}}
    Standard_NV32as_v4: {cpu: 32, gib: 112, model: mi25, atMost: {amd.com/gpu: 1}}
    Standard_ND96is_MI300X_v5: {cpu: 96, gib: 1850, model: mi300x, atMost: {amd.com/gpu: 8}}
    Standard_ND96isr_MI300X_v5: {cpu: 96, gib: 1850, model: mi300x, devices: {amd.com/gpu: 8}}
    Standard_NG8ads_V620_v1: {cpu: 8, gib: 16, model: radeon-pro-v620, atMost: {amd.com/gpu: 1}}
    Standard_NG16ads_V620_v1: {cpu: 16, gib: 32, model: radeon-pro-v620, atMost: {amd.com/gpu: 1}}
    Standard_NG32adms_V620_v1: {cpu: 32, gib: 176, model: radeon-pro-v620, atMost: {amd.com/gpu: 1}}
    Standard_NG32ads_V620_v1: {cpu: 32, gib: 64, model: radeon-pro-v620, atMost: {amd.com/gpu: 1}}
    Standard_NV4ads_V710_v5: {cpu: 4, gib: 16, model: radeon-pro-v710, atMost: {amd.com/gpu: 1}}
    Standard_NV8ads_V710_v5: {cpu: 8, gib: 32, model: radeon-pro-v710, atMost: {amd.com/gpu: 1}}
    Standard_NV12ads_V710_v5: {cpu: 12, gib: 64, model: radeon-pro-v710, atMost: {amd.com/gpu: 1}}
    Standard_NV24ads_V710_v5: {cpu: 24, gib: 128, model: radeon-pro-v710, atMost: {amd.com/gpu: 1}}
    Standard_NV28adms_V710_v5: {cpu: 28, gib: 160, model: radeon-pro-v710, atMost: {amd.com/gpu: 1}}
    Standard_NC24lds_xl_RTXPRO6000BSE_v6: {cpu: 24, gib: 72, model: rtx-pro-6000, atMost: {nvidia.com/gpu: 1}, gpuGib: 24}
    Standard_NC36ds_xl_RTXPRO6000BSE_v6: {cpu: 36, gib: 132, model: rtx-pro-6000, atMost: {nvidia.com/gpu: 1}, gpuGib: 24}
    Standard_NC36lds_xl_RTXPRO6000BSE_v6: {cpu: 36, gib: 0, model: rtx-pro-6000, atMost: {nvidia.com/gpu: 1, memory: 132Gi}, gpuGib: 24}
    Standard_NC72ds_xl_RTXPRO6000BSE_v6: {cpu: 72, gib: 264, model: rtx-pro-6000, atMost: {nvidia.com/gpu: 1}, gpuGib: 48}
    Standard_NC72lds_xl_RTXPRO6000BSE_v6: {cpu: 72, gib: 0, model: rtx-pro-6000, atMost: {nvidia.com/gpu: 1, memory: 264Gi}, gpuGib: 48}
    Standard_NC144ds_xl_RTXPRO6000BSE_v6: {cpu: 144, gib: 516, model: rtx-pro-6000, devices: {nvidia.com/gpu: 1}}
    Standard_NC144lds_xl_RTXPRO6000BSE_v6: {cpu: 144, gib: 264, model: rtx-pro-6000, devices: {nvidia.com/gpu: 1}}
    Standard_NC288ds_xl_RTXPRO6000BSE_v6: {cpu: 288, gib: 1032, model: rtx-pro-6000, devices: {nvidia.com/gpu: 2}}
    Standard_NC288lds_xl_RTXPRO6000BSE_v6: {cpu: 288, gib: 0, model: rtx-pro-6000, devices: {nvidia.com/gpu: 2}, atMost: {memory: 1032Gi}}
    Standard_NC4as_T4_v3: {cpu: 4, gib: 28, model: t4, devices: {nvidia.com/gpu: 1}}
    Standard_NC8as_T4_v3: {cpu: 8, gib: 56, model: t4, devices: {nvidia.com/gpu: 1}}
    Standard_NC16as_T4_v3: {cpu: 16, gib: 110, model: t4, devices: {nvidia.com/gpu: 1}}
    Standard_NC64as_T4_v3: {cpu: 64, gib: 440, model: t4, devices: {nvidia.com/gpu: 4}}
    Standard_NC6s_v3: {cpu: 6, gib: 112, model: v100-16gb, devices: {nvidia.com/gpu: 1}}
    Standard_NC12s_v3: {cpu: 12, gib: 224, model: v100-16gb, devices: {nvidia.com/gpu: 2}}
    Standard_NC24rs_v3: {cpu: 24, gib: 448, model: v100-16gb, devices: {nvidia.com/gpu: 4}}
    Standard_NC24s_v3: {cpu: 24, gib: 448, model: v100-16gb, devices: {nvidia.com/gpu: 4}}
    Standard_ND40rs_v2: {cpu: 40, gib: 672, model: v100-32gb, devices: {nvidia.com/gpu: 8}}
- name: coreweave
  vendors: [nvidia.com/gpu]
  form: '[cg]d-.+'
  cpuOnly: 'cd-.+'
  arm: '.*g[bh][23]00.*'
  parts: {count: 'gd-(\d+)x.+'}
  reserved: {}
