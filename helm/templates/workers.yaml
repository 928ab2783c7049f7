{{- $covered := list }}
{{- range $name, $pool := .Values.workers }}
{{- $covered = concat $covered $pool.queues }}
---
{{ include "verbsense.deployment" (dict "top" $ "component" (printf "worker-%s" $name) "values" $pool) }}
          args:
            - worker
            - --processes={{ $pool.processes }}
            {{- range $pool.queues }}
            - --queue={{ . }}
            {{- end }}
{{- end }}
{{- range list "split" "extract" "train" "evaluate" }}
{{- if not (has . $covered) }}
{{- fail (printf "No entry of `workers` has the queue %s, so its jobs would wait for ever." .) }}
{{- end }}
{{- end }}
