# What gpu-usher knows about vendors and platforms without being told. machines.yaml has the machine types.
# A set of names is `listed` (spelt out) and `forms` (regular expressions for the whole name).

# provisioned:   the names that a fresh node has; the first is also the usual taint key
# accelerators:  every name; the listed ones are offered as corrections, in this order
# prefixes:      names that may appear once this vendor's device plugin runs
# words:         words of a model or manufacturer that point to this vendor
# signs:         labels (key, or key=value) that show the hardware before its plugin does
# machines:      instance types that carry it
# deviceClasses: DRA classes and their drivers
vendors:
  - provisioned: [nvidia.com/gpu]
    accelerators:
      listed: [nvidia.com/gpu, nvidia.com/gpu.shared, nvidia.com/pgpu, nvidia.com/vgpu,
        nvidia.com/mig-1g.5gb, nvidia.com/mig-1g.5gb.me, nvidia.com/mig-1g.6gb, nvidia.com/mig-1g.10gb,
        nvidia.com/mig-1g.20gb, nvidia.com/mig-2g.10gb, nvidia.com/mig-2g.12gb, nvidia.com/mig-2g.20gb,
        nvidia.com/mig-3g.20gb, nvidia.com/mig-3g.40gb, nvidia.com/mig-4g.20gb, nvidia.com/mig-4g.24gb,
        nvidia.com/mig-4g.40gb, nvidia.com/mig-7g.40gb, nvidia.com/mig-7g.80gb,
        volcano.sh/vgpu-number, volcano.sh/gpu-number, volcano.sh/gpu-memory, aliyun.com/gpu-mem]
      forms:
        - 'nvidia\.com/mig-(\d+c\.)?\d+g\.\d+gb([.-](me|all|gfx|shared))*'
        # A share of a GPU's memory, as nos cuts it with MPS.
        - 'nvidia\.com/gpu-\d+gb'
        # KubeVirt names passthrough devices and vGPU types after the model.
        - 'nvidia\.com/[A-Z][A-Z0-9]+_[-\w.]+'
    prefixes: [nvidia.com/, volcano.sh/, aliyun.com/]
    words: [nvidia, tesla, geforce, rtx, k80, m60, p4, p100, v100, t4, t4g, a10, a10g, a30, a40, a100, l4, l40, l40s,
      h100, h200, b200, b300, gb200, gb300]
    signs: [nvidia.com/gpu.present=true, nvidia.com/gpu=true, nvidia.com/gpu.product, nvidia.com/gpu.count,
      feature.node.kubernetes.io/pci-10de.present=true, feature.node.kubernetes.io/pci-0302_10de.present=true,
      cloud.google.com/gke-accelerator, gpu.nvidia.com/class, gpu.nvidia.com/model, aliyun.accelerator/nvidia_name]
    machines: ['(p\d|g[2356789]|g4dn|gr\d)[-\w]*\.\w+|[ag]\dx?-.+|Standard_N[CDV].+|(BM|VM)\.GPU.+']
    deviceClasses: {gpu.nvidia.com: gpu.nvidia.com, mig.nvidia.com: gpu.nvidia.com, vfio.gpu.nvidia.com: gpu.nvidia.com}
  - provisioned: [amd.com/gpu]
    accelerators:
      listed: [amd.com/gpu, amd.com/spx_nps1, amd.com/cpx_nps1, amd.com/cpx_nps4]
      forms: ['amd\.com/[sdtqc]px_nps\d']
    prefixes: [amd.com/]
    words: [amd, instinct, radeon, mi100, mi210, mi250, mi250x, mi300x, mi325x]
    signs: [amd.com/gpu, amd.com/gpu.product-name, amd.com/gpu.device-id, beta.amd.com/gpu.product-name,
      feature.node.kubernetes.io/amd-gpu=true]
    machines: ['g4ad\.\w+|Standard_N.*(MI300X|V620|V710|as_v4).*|BM\.GPU\.MI.+']
    deviceClasses: {gpu.amd.com: gpu.amd.com}
  - provisioned: [google.com/tpu]
    accelerators: {listed: [google.com/tpu]}
    prefixes: [google.com/tpu]
    words: [tpu, tpu7, tpu7x]
    signs: [cloud.google.com/gke-tpu-accelerator]
    machines: ['(ct\d\w*|tpu\d\w*)-.+']
    deviceClasses: {tpu.google.com: tpu.google.com}
  - provisioned: [aws.amazon.com/neuron, aws.amazon.com/neuroncore]
    accelerators: {listed: [aws.amazon.com/neuron, aws.amazon.com/neuroncore]}
    prefixes: [aws.amazon.com/neuron]
    words: [aws, neuron, inferentia, inferentia2, trainium, trainium2]
    machines: ['(inf|trn)\d\w*\.\w+']
    deviceClasses: {neuron.aws.com: neuron.aws.com}
  - provisioned: [habana.ai/gaudi]
    accelerators: {listed: [habana.ai/gaudi]}
    prefixes: [habana.ai/]
    words: [habana, gaudi, gaudi2, gaudi3]
    machines: ['dl1\.\w+']
  - provisioned: [gpu.intel.com/i915]
    accelerators: {listed: [gpu.intel.com/i915, gpu.intel.com/xe, gpu.intel.com/dxg, npu.intel.com/accel]}
    prefixes: [gpu.intel.com/, npu.intel.com/]
    words: [intel]
    signs: [gpu.intel.com/product, gpu.intel.com/family, gpu.intel.com/device.count,
      intel.feature.node.kubernetes.io/gpu=true, intel.feature.node.kubernetes.io/npu=true]
    deviceClasses: {gpu.intel.com: gpu.intel.com}
  - provisioned: [huawei.com/Ascend910]
    accelerators:
      listed: [huawei.com/Ascend910, huawei.com/Ascend310, huawei.com/Ascend310P]
      forms: ['huawei\.com/Ascend\d{3}[A-Z]?\d?(-\d[\w.]*)?']
    prefixes: [huawei.com/]
    words: [huawei, ascend, ascend310, ascend310p, ascend910]
  - provisioned: [microsoft.com/directx]
    accelerators: {listed: [microsoft.com/directx]}
    prefixes: [microsoft.com/directx]
  # The rest are the names that HAMi's chart configures, and the vendors' own plugins' whole-card names.
  - provisioned: [metax-tech.com/gpu]
    accelerators: {listed: [metax-tech.com/gpu, metax-tech.com/sgpu]}
    prefixes: [metax-tech.com/]
    words: [metax]
  - provisioned: [hygon.com/dcu]
    accelerators: {listed: [hygon.com/dcu, hygon.com/dcunum]}
    prefixes: [hygon.com/]
    words: [hygon]
  - provisioned: [iluvatar.ai/gpu]
    accelerators:
      listed: [iluvatar.ai/gpu, iluvatar.com/gpu, iluvatar.ai/vgpu]
      forms: ['iluvatar\.ai/[A-Z]{2}-V\w+-vgpu']
    prefixes: [iluvatar.]
    words: [iluvatar]
  - provisioned: [cambricon.com/mlu]
    accelerators:
      listed: [cambricon.com/mlu, cambricon.com/vmlu]
      forms: ['cambricon\.com/mlu\d{3}']
    prefixes: [cambricon.com/]
    words: [cambricon]
  - provisioned: [mthreads.com/gpu]
    accelerators: {listed: [mthreads.com/gpu, mthreads.com/vgpu]}
    prefixes: [mthreads.com/]
    words: [mthreads]
  - provisioned: [enflame.com/gcu]
    accelerators: {listed: [enflame.com/gcu, enflame.com/drs-gcu, enflame.com/vgcu]}
    prefixes: [enflame.com/]
    words: [enflame]
  - provisioned: [kunlunxin.com/xpu]
    accelerators: {listed: [kunlunxin.com/xpu, kunlunxin.com/vxpu]}
    prefixes: [kunlunxin.com/]
    words: [kunlunxin]
  - provisioned: [vastaitech.com/va]
    accelerators: {listed: [vastaitech.com/va]}
    prefixes: [vastaitech.com/]
    words: [vastai]
  - provisioned: [birentech.com/gpu]
    accelerators: {listed: [birentech.com/gpu]}
    prefixes: [birentech.com/]
    words: [biren]

resources:
  # Devices that go with accelerators, or only look like them.
  companions:
    listed: [vpc.amazonaws.com/efa, vpc.amazonaws.com/pod-eni, vpc.amazonaws.com/PrivateIPv4Address,
      eks.amazonaws.com/nitro-sandbox, nvidia.com/nvswitch, volcano.sh/vgpu-memory, volcano.sh/vgpu-cores,
      gpu.intel.com/monitoring, gpu.intel.com/i915_monitoring, gpu.intel.com/xe_monitoring]
    forms: ['rdma/.+', 'devices\.kubevirt\.io/.+', 'networking\.gke\.io\.networks/.+']
  # Per-GPU parameters that a scheduler extender reads; nodes do not advertise them.
  parameters:
    listed: [nvidia.com/gpumem, nvidia.com/gpumem-percentage, nvidia.com/gpucores, nvidia.com/priority,
      amd.com/gpumem, amd.com/gpucores, aliyun.com/gpu-count, volcano.sh/vgpu-memory-percentage,
      metax-tech.com/vcore, metax-tech.com/vmemory, hygon.com/dcumem, hygon.com/dcucores, mthreads.com/sgpu-memory,
      mthreads.com/sgpu-core, enflame.com/gcu-memory, enflame.com/gcu-core, enflame.com/vgcu-percentage,
      kunlunxin.com/vxpu-memory, gpu-usher/cards, gpu-usher/card-mib]
    forms: ['huawei\.com/Ascend[-\w]+-(memory|core)', 'cambricon\.com/mlu\d*\.smlu\.v(memory|core)',
      'iluvatar\.ai/([A-Z]{2}-V\w+\.v(Mem|Core)|vcuda-(memory|core))']
  # Accelerators of which a container gets each unit from a different card, under any scheduler.
  shares: [volcano.sh/vgpu-number]
  retired:
    alpha.kubernetes.io/nvidia-gpu: nvidia.com/gpu
    aws.amazon.com/neurondevice: aws.amazon.com/neuron
  # A DeviceClass, a name that a node advertises, or an invalid name with one of these words is about accelerators.
  acceleratorWords: [gpu, gpus, vgpu, tpu, npu, mig, neuron, gaudi, xpu, mlu, dcu, gcu, ppu, dri]
  # But with one of these too, an advertised name is a share of one, or something that goes with one.
  companionWords: [mem, memory, milli, millicores, core, cores, ratio, percentage, monitoring, rdma, nic, direct]
  # Any other device may be an accelerator, and is held to the policy, unless it has one of these words.
  ordinaryWords: [rdma, nic, net, network, networks, sriov, hostdev, ib, roce, hca, efa, eni, vf, dpdk, mlnx, mlnxnics, mlx5,
    macvtap, vhost, fuse, tun, kvm, snd, usb, serial, sgx, qat, cpu, batch, storage, disk]

# Who else has a say in where a pod goes.
placers:
  # Schedulers that hold a pod to Kubernetes' own filters. Any other may put it anywhere.
  schedulers: [default-scheduler, volcano, kai-scheduler, runai-scheduler, yunikorn, koord-scheduler, stork,
    scheduler-plugins-scheduler, hami-scheduler, gke.io/optimize-utilization-scheduler, gke.io/default-scheduler,
    gke.io/high-throughput-scheduler]
  # Labels and annotations that Helm, Argo CD and Flux put on what they apply, and the names of their field managers.
  releaseMarks: [meta.helm.sh/release-name, helm.sh/hook, argocd.argoproj.io/tracking-id, argocd.argoproj.io/instance,
    kustomize.toolkit.fluxcd.io/name, helm.toolkit.fluxcd.io/name]
  releaseManagers: [helm, argocd-controller, argocd-application-controller, kustomize-controller, helm-controller]
  # Labels that name a pool which is an object, so that a release can bring it along.
  poolObjectLabels: [karpenter.sh/nodepool, cloud.google.com/compute-class, compute.coreweave.com/node-pool]
  # Those that give a container each share from a different card.
  sharingSchedulers: [hami-scheduler]
  # Those that give a pod part of a GPU for its gpu-fraction or gpu-memory annotation.
  fractionSchedulers: [kai-scheduler, runai-scheduler]
  # What kinds' own controllers are called in managedBy. Any other name there hands the workload to someone else.
  operators: [kubernetes.io/job-controller, jobset.sigs.k8s.io/jobset-controller, ray.io/kuberay-operator,
    kubeflow.org/training-operator, kubeflow.org/mpi-operator, trainer.kubeflow.org/trainjob-controller]
  # Labels of nodes that stand for a host cluster's, whose scheduler decides.
  placeholderNodes: [vcluster.loft.sh/fake-node=true]
  # Labels of nodes that stand for somewhere else.
  virtualNodes: [type=virtual-kubelet, liqo.io/type=virtual-node, virtual-kubelet.io/provider]
  # Labels of nodes whose GPUs a partitioner cuts to fit pending pods, and the names that it may then advertise.
  partitioners: [nos.nebuly.com/gpu-partitioning]
  partitions: [nvidia.com/mig-, nvidia.com/gpu-]

# markers:           labels whose presence shows that the cluster runs on this platform
# poolLabels:        pool-name labels; a node's pool is the first that it has, in this file's order
# modelLabels:       boot-time model labels, each with its known values
# selectorLabels:    labels that may be added to a pod unasked
# requiredLabels:    those of them that the platform demands of a pod
# taints:            tolerated, beside the vendor's name, for pools whose taints are unknown
# acceleratorLabels: further labels that only accelerator nodes have
# cloud:             where its machines come from, in machines.yaml
# domains:           prefixes of its own labels, which another platform's pools do not have
# poolWideLabels:    labels that it sets on every node of a pool or on none
# machineLabels:     labels that follow from the machine type, each with the fact that it gives (see MachineType.facts)
# fixedLabels:       labels that all its nodes have
# oneMachineType:    whether all nodes of a pool are alike
# groups:            the names of its autoscaler groups. A pattern's first group is the pool, or with `cutTo` the
#                    cluster and the pool, which are cut to that many characters together
platforms:
  - name: gke
    cloud: gcp
    domains: [cloud.google.com/, sandbox.gke.io/, iam.gke.io/]
    poolWideLabels: [cloud.google.com/gke-spot, cloud.google.com/gke-preemptible, cloud.google.com/gke-tpu-topology,
      cloud.google.com/gke-gpu-sharing-strategy, cloud.google.com/gke-max-shared-clients-per-gpu,
      cloud.google.com/gke-gpu-partition-size]
    machineLabels: {cloud.google.com/gke-accelerator: gkeGpu, cloud.google.com/gke-tpu-accelerator: tpu,
      cloud.google.com/machine-family: family}
    oneMachineType: true
    groups: [{form: 'gke-(.+)-[0-9a-f]{8}-grp', poolLabel: cloud.google.com/gke-nodepool, cutTo: 32}]
    markers: [cloud.google.com/gke-nodepool, cloud.google.com/gke-accelerator, cloud.google.com/compute-class]
    poolLabels: [cloud.google.com/gke-nodepool, cloud.google.com/compute-class]
    modelLabels:
      cloud.google.com/gke-accelerator: [nvidia-tesla-k80, nvidia-tesla-p4, nvidia-tesla-p100, nvidia-tesla-v100,
        nvidia-tesla-t4, nvidia-tesla-a100, nvidia-a100-80gb, nvidia-l4, nvidia-h100-80gb, nvidia-h100-mega-80gb,
        nvidia-h200-141gb, nvidia-b200, nvidia-gb200, nvidia-gb300, nvidia-rtx-pro-6000]
      cloud.google.com/gke-tpu-accelerator: [tpu-v3-device, tpu-v3-slice, tpu-v4-podslice, tpu-v5p-slice,
        tpu-v5-lite-device, tpu-v5-lite-podslice, tpu-v6e-slice, tpu7x, tpu7]
    selectorLabels: [cloud.google.com/gke-accelerator, cloud.google.com/gke-tpu-accelerator, cloud.google.com/gke-tpu-topology]
    requiredLabels: [cloud.google.com/gke-tpu-accelerator, cloud.google.com/gke-tpu-topology]
  - name: karpenter
    poolLabels: [karpenter.sh/nodepool]
  # The three Karpenter providers are named after the API group of their node class.
  - name: karpenter.k8s.aws
    cloud: aws
    domains: [karpenter.k8s.aws/, karpenter.sh/nodepool]
    machineLabels:
      karpenter.k8s.aws/instance-family: family
      karpenter.k8s.aws/instance-category: category
      karpenter.k8s.aws/instance-generation: generation
      karpenter.k8s.aws/instance-size: size
      karpenter.k8s.aws/instance-cpu: cpu
      karpenter.k8s.aws/instance-memory: mib
      karpenter.k8s.aws/instance-hypervisor: hypervisor
      karpenter.k8s.aws/instance-gpu-name: awsGpu
      karpenter.k8s.aws/instance-gpu-manufacturer: gpuMaker
      karpenter.k8s.aws/instance-gpu-count: gpuCount
      karpenter.k8s.aws/instance-gpu-memory: gpuMib
      karpenter.k8s.aws/instance-accelerator-name: accelerator
      karpenter.k8s.aws/instance-accelerator-manufacturer: acceleratorMaker
      karpenter.k8s.aws/instance-accelerator-count: acceleratorCount
    markers: [karpenter.k8s.aws/instance-gpu-name, karpenter.k8s.aws/instance-family]
    modelLabels:
      karpenter.k8s.aws/instance-gpu-name: &aws-gpus [t4, t4g, v100, a10g, a100, l4, l40s, h100, h200, b200, b300,
        rtx-pro-4500, rtx-pro-server-6000, radeon-pro-v520]
      karpenter.k8s.aws/instance-accelerator-name: &aws-accelerators [inferentia, inferentia2, trainium, trainium2, qualcomm-ai100]
    selectorLabels: [karpenter.k8s.aws/instance-gpu-name]
    acceleratorLabels: [karpenter.k8s.aws/instance-gpu-manufacturer, karpenter.k8s.aws/instance-gpu-count,
      karpenter.k8s.aws/instance-gpu-memory, karpenter.k8s.aws/instance-accelerator-manufacturer,
      karpenter.k8s.aws/instance-accelerator-count]
  - name: eks.amazonaws.com
    cloud: aws
    domains: [eks.amazonaws.com/, karpenter.sh/nodepool]
    fixedLabels: {eks.amazonaws.com/compute-type: auto}
    machineLabels:
      eks.amazonaws.com/instance-family: family
      eks.amazonaws.com/instance-category: category
      eks.amazonaws.com/instance-generation: generation
      eks.amazonaws.com/instance-size: size
      eks.amazonaws.com/instance-cpu: cpu
      eks.amazonaws.com/instance-memory: mib
      eks.amazonaws.com/instance-hypervisor: hypervisor
      eks.amazonaws.com/instance-gpu-name: awsGpu
      eks.amazonaws.com/instance-gpu-manufacturer: gpuMaker
      eks.amazonaws.com/instance-gpu-count: gpuCount
      eks.amazonaws.com/instance-gpu-memory: gpuMib
      eks.amazonaws.com/instance-accelerator-name: accelerator
      eks.amazonaws.com/instance-accelerator-manufacturer: acceleratorMaker
      eks.amazonaws.com/instance-accelerator-count: acceleratorCount
    markers: [eks.amazonaws.com/instance-gpu-name, eks.amazonaws.com/instance-family]
    modelLabels:
      eks.amazonaws.com/instance-gpu-name: *aws-gpus
      eks.amazonaws.com/instance-accelerator-name: *aws-accelerators
    selectorLabels: [eks.amazonaws.com/instance-gpu-name]
    acceleratorLabels: [eks.amazonaws.com/instance-gpu-manufacturer, eks.amazonaws.com/instance-gpu-count,
      eks.amazonaws.com/instance-gpu-memory, eks.amazonaws.com/instance-accelerator-manufacturer,
      eks.amazonaws.com/instance-accelerator-count]
  - name: karpenter.azure.com
    cloud: azure
    domains: [karpenter.azure.com/, kubernetes.azure.com/, karpenter.sh/nodepool]
    machineLabels: {karpenter.azure.com/sku-name: type, karpenter.azure.com/sku-family: category,
      karpenter.azure.com/sku-version: generation, karpenter.azure.com/sku-cpu: cpu, karpenter.azure.com/sku-memory: mib,
      karpenter.azure.com/sku-gpu-name: skuGpu, karpenter.azure.com/sku-gpu-manufacturer: gpuMaker,
      karpenter.azure.com/sku-gpu-count: gpuCount}
    markers: [karpenter.azure.com/sku-gpu-name, karpenter.azure.com/sku-name]
    modelLabels:
      karpenter.azure.com/sku-gpu-name: [T4, A10, A100, H100, H200, GB200, GB300, MI300X, V620, V710]
    selectorLabels: [karpenter.azure.com/sku-gpu-name]
    taints: ["sku=gpu:NoSchedule"]
    acceleratorLabels: [karpenter.azure.com/sku-gpu-manufacturer, karpenter.azure.com/sku-gpu-count]
  - name: eks
    cloud: aws
    domains: [eks.amazonaws.com/, alpha.eksctl.io/, k8s.amazonaws.com/]
    groups:
      - {form: 'eks-(.+)-[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}', poolLabel: eks.amazonaws.com/nodegroup, cutTo: 0}
      - {form: 'eksctl-.+?-nodegroup-(.+)-NodeGroup-\w+', poolLabel: alpha.eksctl.io/nodegroup-name, cutTo: 0}
    markers: [eks.amazonaws.com/nodegroup, alpha.eksctl.io/nodegroup-name]
    poolLabels: [eks.amazonaws.com/nodegroup, alpha.eksctl.io/nodegroup-name]
    # Administrators choose the values, so none can be assumed.
    modelLabels: {k8s.amazonaws.com/accelerator: []}
  - name: aks
    cloud: azure
    domains: [kubernetes.azure.com/]
    poolWideLabels: [kubernetes.azure.com/scalesetpriority]
    machineLabels: {kubernetes.azure.com/accelerator: gpuMaker}
    oneMachineType: true
    groups: [{form: 'aks-([a-z0-9]+)-\d+-vmss', poolLabel: kubernetes.azure.com/agentpool, cutTo: 0}]
    markers: [kubernetes.azure.com/agentpool, kubernetes.azure.com/cluster, agentpool]
    poolLabels: [kubernetes.azure.com/agentpool, agentpool]
    taints: ["sku=gpu:NoSchedule"]
    # These give the vendor, not the model.
    acceleratorLabels: [kubernetes.azure.com/accelerator, accelerator]
  - name: cluster-api-and-openshift
    modelLabels: {cluster-api/accelerator: []}
  - name: oke
    poolLabels: [oke.oraclecloud.com/pool.name]
  - name: digitalocean
    domains: [doks.digitalocean.com/]
    markers: [doks.digitalocean.com/node-pool]
    poolLabels: [doks.digitalocean.com/node-pool]
    modelLabels: {doks.digitalocean.com/gpu-model: [mi300x, mi325x]}
    acceleratorLabels: [doks.digitalocean.com/gpu-brand]
  - name: coreweave
    cloud: coreweave
    domains: [compute.coreweave.com/, gpu.nvidia.com/]
    poolLabels: [compute.coreweave.com/node-pool]
    modelLabels: {gpu.nvidia.com/class: [], gpu.nvidia.com/model: []}
  - name: others
    modelLabels: {aliyun.accelerator/nvidia_name: [], k8s.scw.cloud/gpu: [], cloud.tencent.com/tke-accelerator: [],
      magnum.openstack.org/gpu: []}

keys:
  # Aliases of each other on nodes that do not exist yet; the first is the standard.
  zones: [topology.kubernetes.io/zone, failure-domain.beta.kubernetes.io/zone, topology.gke.io/zone,
    topology.ebs.csi.aws.com/zone, topology.disk.csi.azure.com/zone]
  # Those of them that a CSI driver adds some time after boot.
  lateZones: [topology.gke.io/zone, topology.ebs.csi.aws.com/zone, topology.disk.csi.azure.com/zone]
  # Empty on a node whose zone is only a digit, which is a fault domain.
  emptyWithoutZone: [topology.disk.csi.azure.com/zone]
  machineTypes: [node.kubernetes.io/instance-type, beta.kubernetes.io/instance-type, karpenter.azure.com/sku-name]
  # Labels that Kubernetes or Karpenter may set on any node.
  standard:
    forms: ['([-\w.]+\.)?(kubernetes\.io|k8s\.io|k8s\.aws|karpenter\.sh)/.+']
  regions: [topology.kubernetes.io/region, failure-domain.beta.kubernetes.io/region]
  # About zones, but with values of its own.
  otherTopology: [topology.k8s.aws/zone-id]
  lateModels: [nvidia.com/gpu.product, amd.com/gpu.product-name, beta.amd.com/gpu.product-name, gpu.intel.com/product]
  # Labels that a controller sets on live nodes as their state.
  state:
    listed: [nvidia.com/gpu-driver-upgrade-state, nvidia.com/mig.config.state, nvidia.com/vgpu.config.state,
      nvidia.com/cc.mode.state, nvidia.com/cc.ready.state, karpenter.sh/initialized, karpenter.sh/registered]
    forms: ['models\.ome\.io/.+', 'kmm\.node\.kubernetes\.io/.+ready']
  # Values that show any other custom label to be a state. So does one at the end of its key, with true or false.
  stateWords: '(?i)(not[-_.]?)?ready|updating|upgrading|pending|(down)?load(ing|ed)|install(ing|ed)|initiali[sz](ing|ed)|provision(ing|ed)|sync(ing|ed)|cached|validated|(un)?healthy|(un)?available|done|completed?|succeeded|success|passed|failed'
  # What Karpenter puts under a custom label that a pod only says NotIn of: a random number.
  inventedValue: '\d{12,19}'
  # Each shows that a daemon is about to add the other.
  pendingLabelMarkers: {nvidia.com/gpu.present: nvidia.com/gpu.product}
  # Labels that a daemon adds some time after boot.
  daemon:
    forms: ['(nvidia\.com|(beta\.)?amd\.com|gpu\.intel\.com|([-\w.]+\.)?feature\.node\.kubernetes\.io)/.+']
  perNode:
    listed: [kubernetes.io/hostname, k8s.io/cloud-provider-aws, nvidia.com/gfd.timestamp]
    forms: ['.*(hostname|instance-id|node-id|nodeclaim|/node|/machine|serial|uuid)']
  # A Google or AWS zone inside a longer name.
  zoneInName: '(?<![a-z0-9])((us|europe|asia|australia|northamerica|southamerica|me|africa)-[a-z]+\d+-[a-z]|[a-z]{2}(-gov)?-(north|south|east|west|central)+-\d[a-z])(?![a-z0-9])'
  # Names of pools, nodes and groups that GKE makes on demand, and labels of such nodes.
  autoProvisioned: '^nap-|(^|/)gk3-|/gke-[^/]*-nap-'
  autoProvisionedLabels: [cloud.google.com/autopilot-managed-node]
  # How the name of every node of a GKE Autopilot cluster starts.
  autopilotNodes: gk3-
  # Labels that a cloud sets wherever it sets another, and to the same value.
  twins: {agentpool: kubernetes.azure.com/agentpool, accelerator: kubernetes.azure.com/accelerator}

# The labels of spot and preemptible nodes. A taint with the same key and value is a spot taint.
spot: [cloud.google.com/gke-spot=true, cloud.google.com/gke-preemptible=true, karpenter.sh/capacity-type=spot,
  eks.amazonaws.com/capacityType=SPOT, node-lifecycle=spot, kubernetes.azure.com/priority=spot,
  kubernetes.azure.com/scalesetpriority=spot, doks.digitalocean.com/capacity-type=spot]

# TPU slices. A topology's product is its chips. Those listed can be one host; any larger one has hosts of chipsPerHost.
slices:
  resource: google.com/tpu
  topologyLabel: cloud.google.com/gke-tpu-topology
  chipsPerHost: 4
  singleHost: [1x1, 2x2, 2x4, 1x1x1, 2x2x1]

taints:
  # Beside those whose key is an accelerator's name.
  accelerator: [sku=gpu, is_gpu, gpu]
  system:
    listed: [node-role.kubernetes.io/control-plane, node-role.kubernetes.io/master, CriticalAddonsOnly]
  lifecycle:
    listed: [ToBeDeletedByClusterAutoscaler, DeletionCandidateOfClusterAutoscaler, NodeWithImpairedVolumes,
      cloud.google.com/impending-node-termination, cloud.google.com/gke-quick-remove,
      karpenter.sh/disrupted, karpenter.sh/disruption, karpenter.sh/unregistered,
      remediator.kubernetes.azure.com/unschedulable, autoscaling.gke.io/defrag-candidate,
      autoscaling.gke.io/defrag-soft-candidate, node.cluster.x-k8s.io/uninitialized,
      node.cluster.x-k8s.io/outdated-revision, amd-gpu-driver-upgrade, amd-gpu-unhealthy, amd-dcm]
    forms:
      - 'node\.kubernetes\.io/(not-ready|unreachable|unschedulable|(memory|disk|pid)-pressure|network-unavailable|out-of-service)'
      - 'node\.cloudprovider\.kubernetes\.io/(uninitialized|shutdown)'
      - '(startup|status|ignore)-taint\.cluster-autoscaler\.kubernetes\.io/.+'
      - 'readiness\.k8s\.io/.+'
      - '.+/agent-not-ready'
      - 'aws-node-termination-handler/.+'
      - 'buffer\.gke\.io/standby-capacity.*'
  # The words are a last resort. Each is found in a key or a value, alone or as part of a camelCase name.
  # A taint with one of these is removed once the node has started, also where its pool's definition lists it.
  startupWords: '((?<![A-Za-z])|(?<=[a-z])(?=[A-Z]))(?i:not[-_.]?ready|unschedulable|uninitialized|runtime-required)(?![a-z])'
  # A taint with one of these is a fence, unless its pool's definition lists it. "Error" counts only at the end, since it
  # begins the names of other things.
  repairWords: '((?<![A-Za-z])|(?<=[a-z])(?=[A-Z]))(?i:unhealthy|maintenance|drain(ed|ing)?|quarantined?|errors?$|bad|broken|faulty?|fail(ed|ing|ure)|degraded|defective|repair(ing)?|rma|cordon(ed)?|fenced?|decom(mission(ed|ing)?)?|retir(e|ed|ing|ement)|out[-_.]?of[-_.]?(service|order))(?![a-z])'
  # The usual key for reserving a pool.
  reserving: '(.*[/_])?dedicated'
  # Keys whose value is someone's name, and so says nothing of a node's health.
  owners: '(?i)(.*[-/._])?(team|tenant|owner|project|dedicated|group|pool|nodepool|workload|app|for)'
