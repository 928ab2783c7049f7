{{- $api := dict "top" . "component" "api" "values" .Values.api }}
{{ include "verbsense.deployment" $api }}
          args: [api, --host, 0.0.0.0, --port, "8000"]
          ports:
            - { name: http, containerPort: 8000 }
          startupProbe:
            httpGet: { path: /healthz, port: http }
            periodSeconds: 2
            timeoutSeconds: 2
            failureThreshold: 150
          readinessProbe:
            httpGet: { path: /readyz, port: http }
            periodSeconds: 5
            timeoutSeconds: 5
          livenessProbe:
            httpGet: { path: /healthz, port: http }
            periodSeconds: 10
            timeoutSeconds: 10
            failureThreshold: 6
          lifecycle:
            # Requests keep coming until every proxy has heard that the pod is going.
            preStop:
              exec: { command: [sleep, "5"] }
---
apiVersion: v1
kind: Service
metadata:
  {{- include "verbsense.metadata" $api | nindent 2 }}
spec:
  type: {{ .Values.service.type }}
  selector:
    {{- include "verbsense.selector" $api | nindent 4 }}
  ports:
    - { name: http, port: {{ .Values.service.port }}, targetPort: http }
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  {{- include "verbsense.metadata" $api | nindent 2 }}
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      {{- include "verbsense.selector" $api | nindent 6 }}
