# The sample nodes have no kubelet, so each pod is done once it is Pending.

# Patched, so every plan wants to replace it.
resource "kubernetes_pod_v1" "bare" {
  target_state = ["Pending"]
  metadata {
    name = "bare"
  }
  spec {
    container {
      name  = "main"
      image = "app"
      resources {
        limits = { "nvidia.com/gpu" = 1 }
      }
    }
  }
}

# First remedy: ignore what is injected.
resource "kubernetes_pod_v1" "ignoring" {
  target_state = ["Pending"]
  metadata {
    name        = "ignoring"
    annotations = { "gpu-usher/pool" = "research,l4" }
  }
  spec {
    container {
      name  = "main"
      image = "app"
      resources {
        limits = { "nvidia.com/gpu" = 1 }
      }
    }
  }
  lifecycle {
    ignore_changes = [
      metadata[0].annotations["gpu-usher/patch"],
      metadata[0].annotations["gpu-usher/placed"],
      spec[0].toleration,
      spec[0].node_selector,
      spec[0].affinity,
    ]
  }
}

# Second remedy: write the additions yourself, and decline injection.
resource "kubernetes_pod_v1" "explicit" {
  target_state = ["Pending"]
  metadata {
    name        = "explicit"
    annotations = { "gpu-usher/inject" = "false" }
  }
  spec {
    toleration {
      key      = "nvidia.com/gpu"
      operator = "Exists"
      effect   = "NoSchedule"
    }
    container {
      name  = "main"
      image = "app"
      resources {
        limits = { "nvidia.com/gpu" = 1 }
      }
    }
  }
}
