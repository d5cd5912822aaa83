# A tag such as v1.0.0 makes a draft release with both packages. A person publishes it.
name: Release
on:
  push:
    tags: ['v*']
permissions:
  contents: read
jobs:
  ci:
    uses: ./.github/workflows/ci.yml

  draft:
    needs: ci
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - name: The tag is the manifest's version
        run: test "$GITHUB_REF_NAME" = "v$(node -p "require('./package.json').version")"
      - run: npm ci
      - name: Name the repository in both packages
        run: npm pkg set repository.type=git "repository.url=$GITHUB_SERVER_URL/$GITHUB_REPOSITORY.git"
      - run: npm pack
      # A marketplace shows the README away from the repository, so its links and pictures need whole addresses.
      - name: Make the .vsix
        run: |
          home="$GITHUB_SERVER_URL/$GITHUB_REPOSITORY"
          npx vsce package --no-dependencies \
            --baseContentUrl "$home/blob/$GITHUB_REF_NAME" --baseImagesUrl "$home/raw/$GITHUB_REF_NAME"
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          awk '/^## / { section++; next } section == 1' CHANGELOG.md > notes.md
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag --notes-file notes.md ./*.vsix ./*.tgz
