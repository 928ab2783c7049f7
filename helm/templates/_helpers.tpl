{{- define "verbsense.name" -}}
{{- ternary .Release.Name (printf "%s-verbsense" .Release.Name) (contains "verbsense" .Release.Name) | trunc 40 | trimSuffix "-" -}}
{{- end }}

{{/* The templates below take a dict: `top` is the root, `component` a name, and `values` that component's values. */}}

{{- define "verbsense.selector" -}}
app.kubernetes.io/name: verbsense
app.kubernetes.io/instance: {{ .top.Release.Name | quote }}
app.kubernetes.io/component: {{ .component }}
{{- end }}

{{- define "verbsense.metadata" -}}
name: {{ include "verbsense.name" .top }}-{{ .component }}
labels:
  {{- include "verbsense.selector" . | nindent 2 }}
  app.kubernetes.io/version: {{ .top.Chart.AppVersion | quote }}
  app.kubernetes.io/managed-by: {{ .top.Release.Service }}
{{- end }}

{{/* A pod, ending in its one container, to which the caller adds fields. `secret` is the component of its Secret. */}}
{{- define "verbsense.pod" -}}
{{- $all := .top.Values -}}
{{- $secret := $all.existingSecret | default (printf "%s-%s" (include "verbsense.name" .top) (.secret | default "settings")) -}}
metadata:
  labels:
    {{- include "verbsense.selector" . | nindent 4 }}
  annotations:
    checksum/secrets: {{ toJson $all.secrets | sha256sum | quote }}
    {{- with $all.podAnnotations }}
    {{- toYaml . | nindent 4 }}
    {{- end }}
spec:
  restartPolicy: {{ .restart | default "Always" }}
  terminationGracePeriodSeconds: {{ add $all.graceSeconds 15 }}
  automountServiceAccountToken: false
  {{- /* Kubernetes would add variables that start with VERBSENSE_, as the settings do. */}}
  enableServiceLinks: false
  {{- with $all.serviceAccountName }}
  serviceAccountName: {{ . | quote }}
  {{- end }}
  {{- with $all.image.pullSecrets }}
  imagePullSecrets:
    {{- range . }}
    - name: {{ . | quote }}
    {{- end }}
  {{- end }}
  {{- with pick .values "nodeSelector" "tolerations" "affinity" }}
  {{- toYaml . | nindent 2 }}
  {{- end }}
  securityContext:
    runAsNonRoot: true
    runAsUser: 10001
    runAsGroup: 10001
    seccompProfile: { type: RuntimeDefault }
  volumes:
    - name: scratch
      emptyDir: { sizeLimit: {{ $all.scratchSize | quote }} }
  containers:
    - name: verbsense
      image: "{{ $all.image.repository }}:{{ $all.image.tag | default .top.Chart.AppVersion }}"
      imagePullPolicy: {{ $all.image.pullPolicy }}
      securityContext:
        allowPrivilegeEscalation: false
        readOnlyRootFilesystem: true
        capabilities: { drop: [ALL] }
      volumeMounts:
        - { name: scratch, mountPath: /tmp }
      resources:
        {{- toYaml .values.resources | nindent 8 }}
      envFrom:
        - secretRef: { name: {{ $secret | quote }} }
      env:
        {{- /* Named as well, so that a pod refuses to start without them, and never falls back on a database of its own. */}}
        {{- range list "VERBSENSE_DATABASE_URL" "VERBSENSE_BROKER_URL" }}
        - name: {{ . }}
          valueFrom:
            secretKeyRef: { name: {{ $secret | quote }}, key: {{ . }} }
        {{- end }}
        {{- $env := dict "VERBSENSE_STORAGE_URL" $all.storageUrl "VERBSENSE_GRACE_SECONDS" $all.graceSeconds "VERBSENSE_API_PROCESSES" $all.api.processes }}
        {{- range $name, $value := mergeOverwrite $env $all.env }}
        - { name: {{ $name | quote }}, value: {{ $value | quote }} }
        {{- end }}
{{- end }}

{{/* A Deployment with its autoscaler, ending in its container. */}}
{{- define "verbsense.deployment" -}}
{{- $scaling := .values.autoscaling | default dict -}}
{{- if $scaling.enabled }}
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  {{- include "verbsense.metadata" . | nindent 2 }}
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: {{ include "verbsense.name" .top }}-{{ .component }} }
  minReplicas: {{ $scaling.minReplicas }}
  maxReplicas: {{ $scaling.maxReplicas }}
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: { type: Utilization, averageUtilization: {{ $scaling.cpuPercent }} }
---
{{- end }}
apiVersion: apps/v1
kind: Deployment
metadata:
  {{- include "verbsense.metadata" . | nindent 2 }}
spec:
  {{- if not $scaling.enabled }}
  replicas: {{ .values.replicas }}
  {{- end }}
  selector:
    matchLabels:
      {{- include "verbsense.selector" . | nindent 6 }}
  template:
    {{- include "verbsense.pod" . | nindent 4 }}
{{- end }}

{{/* Takes the root. */}}
{{- define "verbsense.secretData" -}}
{{- with .Values.secrets -}}
VERBSENSE_API_KEY: {{ required "Set secrets.apiKey, or existingSecret." .apiKey | quote }}
VERBSENSE_DATABASE_URL: {{ required "Set secrets.databaseUrl, or existingSecret." .databaseUrl | quote }}
VERBSENSE_BROKER_URL: {{ required "Set secrets.brokerUrl, or existingSecret." .brokerUrl | quote }}
{{- range $name, $value := dict "VERBSENSE_READ_KEY" .readKey "AWS_ACCESS_KEY_ID" .awsAccessKeyId "AWS_SECRET_ACCESS_KEY" .awsSecretAccessKey }}
{{- if $value }}
{{ $name }}: {{ $value | quote }}
{{- end }}
{{- end }}
{{- end }}
{{- end }}
