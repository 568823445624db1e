name: release

on:
  push:
    tags: ["v*"]

permissions:
  contents: write
  packages: write

jobs:
  publish:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
    - uses: actions/checkout@v5
    - uses: actions/setup-java@v5
      with: {distribution: temurin, java-version: "25", cache: maven}
    - uses: azure/setup-helm@v4
    # The image's build runs Java, to record its class cache, so the other architecture needs an emulator.
    - uses: docker/setup-qemu-action@v3
    - uses: docker/setup-buildx-action@v3
    - name: Name the release
      run: |
        echo "VERSION=${GITHUB_REF_NAME#v}" >>"$GITHUB_ENV"
        echo "REGISTRY=ghcr.io/${GITHUB_REPOSITORY_OWNER,,}" >>"$GITHUB_ENV"
    - name: Build and test, and check that the tag is the version
      run: |
        mvn -B verify
        test -f "target/gpu-usher-$VERSION.tar.gz"
        grep -qx "version: $VERSION" charts/gpu-usher/Chart.yaml
        grep -qx "appVersion: $VERSION" charts/gpu-usher/Chart.yaml
    - uses: docker/login-action@v3
      with:
        registry: ghcr.io
        username: ${{ github.actor }}
        password: ${{ github.token }}
    - name: Publish the image
      run: docker buildx build --platform linux/amd64,linux/arm64 --tag "$REGISTRY/gpu-usher:$VERSION" --push .
    - name: Publish the chart, pointing at that image
      run: |
        sed -i "s|^  repository: .*|  repository: $REGISTRY/gpu-usher|" charts/gpu-usher/values.yaml
        helm package charts/gpu-usher --destination target
        helm push "target/gpu-usher-$VERSION.tgz" "oci://$REGISTRY/charts"
    - name: Publish the archive
      env:
        GH_TOKEN: ${{ github.token }}
      run: |
        cd target
        sha256sum "gpu-usher-$VERSION.tar.gz" "gpu-usher-$VERSION.tgz" >SHA256SUMS
        gh release create "$GITHUB_REF_NAME" --generate-notes "gpu-usher-$VERSION.tar.gz" "gpu-usher-$VERSION.tgz" SHA256SUMS
