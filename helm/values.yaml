image:
  # Required: where you pushed the image that the Dockerfile builds.
  repository: ""
  # Default: the chart's appVersion.
  tag: ""
  pullPolicy: IfNotPresent
  pullSecrets: []

# Required: s3://BUCKET or s3://BUCKET/PREFIX. The bucket must exist.
storageUrl: ""

# A Secret with VERBSENSE_API_KEY, VERBSENSE_DATABASE_URL and VERBSENSE_BROKER_URL, and optionally
# VERBSENSE_READ_KEY, AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY. Without it, the chart makes one from `secrets`.
existingSecret: ""
secrets:
  apiKey: ""
  readKey: ""
  databaseUrl: ""
  brokerUrl: ""
  awsAccessKeyId: ""
  awsSecretAccessKey: ""

# Further variables for every container, such as AWS_ENDPOINT_URL or VERBSENSE_LOG_LEVEL.
env: {}

# An existing service account, for instance one that is bound to a cloud role for the bucket.
serviceAccountName: ""
podAnnotations: {}

# How long a stopping pod may go on with its requests.
graceSeconds: 20
# The size of each pod's /tmp, which holds uploads and copies of stored files.
scratchSize: 20Gi

api:
  replicas: 2
  # One for each requested core. A container sees all of its node's cores, so this cannot be left to the service.
  processes: 2
  resources:
    requests: { cpu: "2", memory: 1Gi }
    limits: { memory: 4Gi }
  autoscaling: { enabled: false, minReplicas: 2, maxReplicas: 10, cpuPercent: 70 }

# A Deployment for each entry. Together they must cover the queues split, extract, train and evaluate.
# The API and each entry may also have nodeSelector, tolerations and affinity.
workers:
  extract:
    queues: [split, extract]
    replicas: 1
    processes: 2
    resources:
      requests: { cpu: "2", memory: 1Gi }
      limits: { memory: 4Gi }
    autoscaling: { enabled: false, minReplicas: 1, maxReplicas: 20, cpuPercent: 70 }
  train:
    queues: [train, evaluate]
    replicas: 1
    processes: 1
    resources:
      requests: { cpu: "2", memory: 4Gi }
      limits: { memory: 12Gi }
    autoscaling: { enabled: false, minReplicas: 1, maxReplicas: 4, cpuPercent: 70 }

migration:
  resources:
    requests: { cpu: 250m, memory: 512Mi }
    limits: { memory: 1Gi }

service:
  type: ClusterIP
  port: 80

ingress:
  enabled: false
  className: ""
  host: ""
  tlsSecret: ""
  # Raise the controller's limits on body size and time here: an upload may have 4 GiB.
  annotations: {}
