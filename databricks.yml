# Deploy with: databricks bundle deploy --var inbox=/Volumes/… --var store=/Volumes/…
bundle:
  name: fnsum

variables:
  inbox:
    description: The folder, in a volume, that filings arrive in
  store:
    description: The folder, in a volume, that keeps the results

artifacts:
  fnsum:
    type: whl
    path: .
    build: python3 -m pip wheel --no-deps --wheel-dir dist .

resources:
  jobs:
    nightly:
      name: fnsum nightly
      max_concurrent_runs: 1
      schedule:
        quartz_cron_expression: "0 0 5 * * ?"
        timezone_id: Europe/London
      environments:
        - environment_key: fnsum
          spec:
            environment_version: "3"
            dependencies:
              - ./dist/*.whl
      tasks:
        - task_key: nightly
          environment_key: fnsum
          python_wheel_task:
            package_name: fnsum
            entry_point: nightly
            parameters: ["${var.inbox}", "--store", "${var.store}"]

targets:
  default:
    default: true
