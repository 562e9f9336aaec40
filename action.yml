name: agentlint
description: Lint Claude Code subagent files, and show what agents gained in a pull request.
inputs:
  paths:
    description: Files, folders or globs, one a line. By default, every agent in the repository.
    default: ""
  config:
    description: A configuration file. By default it is looked for upward.
    default: ""
  max-warnings:
    description: Fail when there are more warnings than this.
    default: ""
  diff:
    description: A git ref, such as `origin/main...`. What agents gained and lost since then goes into the job summary.
    default: ""
  fail-on-gain:
    description: With `diff`, fail when an agent gained access.
    default: "false"
  accept-label:
    description: With `fail-on-gain`, pass the run that starts when someone other than the author adds this label.
    default: ""
  working-directory:
    description: The folder to run in.
    default: .
runs:
  using: composite
  steps:
    # Setting Node up changes it for the job's later steps too, so one that can build agentlint is kept.
    - id: node
      shell: bash
      run: |
        if command -v npm && node -e 'process.exit(parseInt(process.versions.node) >= 26 ? 0 : 1)'
        then echo fits=true >>"$GITHUB_OUTPUT"; fi
    - if: steps.node.outputs.fits != 'true'
      uses: actions/setup-node@v6
      with:
        node-version: 26
        package-manager-cache: false
    # Built from this checkout: on the npm registry, the name belongs to another package.
    - id: build
      shell: bash
      run: cd "$GITHUB_ACTION_PATH" && npm ci --include=dev --ignore-scripts --no-audit --no-fund && npm run --silent build -- --no-types
    - shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        PATHS: ${{ inputs.paths }}
        CONFIG: ${{ inputs.config }}
        MAX_WARNINGS: ${{ inputs.max-warnings }}
      run: |
        args=(--format github --no-user ${CONFIG:+"--config=$CONFIG"} ${MAX_WARNINGS:+"--max-warnings=$MAX_WARNINGS"} --)
        while IFS= read -r path; do
          if [ -n "$path" ]; then args+=("$path"); fi
        done <<<"$PATHS"
        node "$GITHUB_ACTION_PATH/dist/agentlint.cjs" "${args[@]}"
    - if: ${{ !cancelled() && steps.build.outcome == 'success' && inputs.diff != '' }}
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        REF: ${{ inputs.diff }}
        CONFIG: ${{ inputs.config }}
        FAIL_ON_GAIN: ${{ inputs.fail-on-gain }}
        ACCEPTED: >-
          ${{ github.event.action == 'labeled' && github.event.label.name == inputs.accept-label
          && github.event.sender.login != github.event.pull_request.user.login }}
      run: |
        args=(diff --format markdown --no-user ${CONFIG:+"--config=$CONFIG"})
        if [ "$FAIL_ON_GAIN" = true ] && [ "$ACCEPTED" != true ]; then args+=(--fail-on-gain); fi
        node "$GITHUB_ACTION_PATH/dist/agentlint.cjs" "${args[@]}" -- "$REF" | tee -a "$GITHUB_STEP_SUMMARY"
