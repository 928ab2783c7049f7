{{- $migration := dict "top" . "component" "migration" "values" .Values.migration "secret" "migration" "restart" "Never" }}
{{- if not .Values.existingSecret }}
# A hook runs before the release's own Secret is made or changed, so it has a copy.
apiVersion: v1
kind: Secret
metadata:
  {{- include "verbsense.metadata" $migration | nindent 2 }}
  annotations:
    helm.sh/hook: pre-install,pre-upgrade
    helm.sh/hook-weight: "-1"
    helm.sh/hook-delete-policy: before-hook-creation,hook-succeeded
stringData:
  {{- include "verbsense.secretData" . | nindent 2 }}
---
{{- end }}
apiVersion: batch/v1
kind: Job
metadata:
  {{- include "verbsense.metadata" $migration | nindent 2 }}
  annotations:
    helm.sh/hook: pre-install,pre-upgrade
    helm.sh/hook-delete-policy: before-hook-creation,hook-succeeded
spec:
  backoffLimit: 3
  template:
    {{- include "verbsense.pod" $migration | nindent 4 }}
          args: [migrate]
