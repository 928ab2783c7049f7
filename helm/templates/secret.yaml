{{- if not .Values.existingSecret }}
apiVersion: v1
kind: Secret
metadata:
  {{- include "verbsense.metadata" (dict "top" . "component" "settings") | nindent 2 }}
stringData:
  {{- include "verbsense.secretData" . | nindent 2 }}
{{- end }}
