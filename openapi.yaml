info:
  description: Verb senses, VerbNet classes and semantic roles. Offsets count Unicode code points, with the end exclusive.
    Errors are RFC 9457 problem documents. A key is needed only where the operator has set one.
  title: verbsense
  version: 0.1.0
security:
- key: []
- {}
paths:
  /models/{model_id}/queue/sentence:
    get:
      parameters:
      - in: query
        name: limit
        schema:
          type: integer
          default: 20
          minimum: 1
          maximum: 200
        required: false
      - in: query
        name: offset
        schema:
          type: integer
          default: 0
          minimum: 0
          maximum: 5000
        required: false
      responses:
        '422':
          $ref: '#/components/responses/UNPROCESSABLE_ENTITY'
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Questions'
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
      summary: List the undecided sentences, the most useful to label first
      tags:
      - annotations
    parameters:
    - in: path
      name: model_id
      required: true
      schema:
        type: string
  /models/{model_id}/queue/member:
    get:
      parameters:
      - in: query
        name: limit
        schema:
          type: integer
          default: 20
          minimum: 1
          maximum: 200
        required: false
      - in: query
        name: offset
        schema:
          type: integer
          default: 0
          minimum: 0
          maximum: 2147483647
        required: false
      responses:
        '422':
          $ref: '#/components/responses/UNPROCESSABLE_ENTITY'
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SuggestionPage'
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
      tags:
      - annotations
      summary: List the undecided suggestions of a new member, best first
    parameters:
    - in: path
      name: model_id
      required: true
      schema:
        type: string
  /models/{model_id}/queue/sense:
    get:
      parameters:
      - in: query
        name: limit
        schema:
          type: integer
          default: 20
          minimum: 1
          maximum: 200
        required: false
      - in: query
        name: offset
        schema:
          type: integer
          default: 0
          minimum: 0
          maximum: 2147483647
        required: false
      responses:
        '422':
          $ref: '#/components/responses/UNPROCESSABLE_ENTITY'
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SuggestionPage'
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
      tags:
      - annotations
      summary: List the undecided suggestions of a new sense, best first
    parameters:
    - in: path
      name: model_id
      required: true
      schema:
        type: string
  /models/{model_id}/queue/class:
    get:
      parameters:
      - in: query
        name: limit
        schema:
          type: integer
          default: 20
          minimum: 1
          maximum: 200
        required: false
      - in: query
        name: offset
        schema:
          type: integer
          default: 0
          minimum: 0
          maximum: 2147483647
        required: false
      responses:
        '422':
          $ref: '#/components/responses/UNPROCESSABLE_ENTITY'
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SuggestionPage'
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
      tags:
      - annotations
      summary: List the undecided suggestions of a new class, best first
    parameters:
    - in: path
      name: model_id
      required: true
      schema:
        type: string
  /models/{model_id}/decisions:
    get:
      parameters:
      - in: query
        name: limit
        schema:
          type: integer
          default: 50
          minimum: 1
          maximum: 1000
        required: false
      - in: query
        name: offset
        schema:
          type: integer
          default: 0
          minimum: 0
          maximum: 2147483647
        required: false
      responses:
        '422':
          $ref: '#/components/responses/UNPROCESSABLE_ENTITY'
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Decisions'
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
      summary: List the decisions that stand, newest first
      description: A model shares them with the models retrained from it.
      tags:
      - annotations
    parameters:
    - in: path
      name: model_id
      required: true
      schema:
        type: string
    post:
      responses:
        '422':
          $ref: '#/components/responses/UNPROCESSABLE_ENTITY'
        '201':
          description: Created
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Entry'
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Decision'
      summary: Record a decision
      description: 'Each is a new version of the seed set, an undo too, so people who work at once lose nothing. Where two
        answer the

        same question the later answer stands, and undoing it brings back the earlier.'
      tags:
      - annotations
  /models/{model_id}/retrain:
    post:
      responses:
        '202':
          description: Accepted
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Job'
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
      summary: Retrain on the decisions
      description: Submits the model's own training request again, with its decisions as the last seed set and itself as `warm_start`.
      tags:
      - annotations
      parameters:
      - in: header
        name: Idempotency-Key
        description: Send the same request again with the same key, and get what it made the first time.
        schema:
          type: string
          maxLength: 200
    parameters:
    - in: path
      name: model_id
      required: true
      schema:
        type: string
  /models/{model_id}/clusters:
    get:
      parameters:
      - in: query
        name: limit
        schema:
          type: integer
          default: 50
          minimum: 1
          maximum: 1000
        required: false
      - in: query
        name: offset
        schema:
          type: integer
          default: 0
          minimum: 0
          maximum: 2147483647
        required: false
      - in: query
        name: q
        description: Part of a name, in any case.
        schema:
          type: string
          default: ''
          maxLength: 200
        required: false
      - in: query
        name: kind
        schema:
          type:
          - string
          - 'null'
          default: null
          enum:
          - class
          - discovered
          - null
        required: false
      responses:
        '422':
          $ref: '#/components/responses/UNPROCESSABLE_ENTITY'
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ClusterSummaryPage'
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
      summary: List a model's clusters, largest first
      description: '`q` finds them by class, by member or by id.'
      tags:
      - clusters
    parameters:
    - in: path
      name: model_id
      required: true
      schema:
        type: string
  /models/{model_id}/clusters/{cluster_id}:
    get:
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Cluster'
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
      summary: 'Read a cluster: its frames, fillers, typical features and examples'
      tags:
      - clusters
    parameters:
    - in: path
      name: model_id
      required: true
      schema:
        type: string
    - in: path
      name: cluster_id
      required: true
      schema:
        type: string
  /models/{model_id}/clusters/{cluster_id}/verbs:
    get:
      parameters:
      - in: query
        name: limit
        schema:
          type: integer
          default: 50
          minimum: 1
          maximum: 1000
        required: false
      - in: query
        name: offset
        schema:
          type: integer
          default: 0
          minimum: 0
          maximum: 2147483647
        required: false
      responses:
        '422':
          $ref: '#/components/responses/UNPROCESSABLE_ENTITY'
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SenseSummaryPage'
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
      summary: List a cluster's verbs, commonest first
      tags:
      - clusters
    parameters:
    - in: path
      name: model_id
      required: true
      schema:
        type: string
    - in: path
      name: cluster_id
      required: true
      schema:
        type: string
  /models/{model_id}/map:
    get:
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Map'
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
      summary: Place the clusters on a map
      description: Those with like arguments lie together.
      tags:
      - clusters
    parameters:
    - in: path
      name: model_id
      required: true
      schema:
        type: string
  /models/{model_id}/verbs:
    get:
      parameters:
      - in: query
        name: limit
        schema:
          type: integer
          default: 50
          minimum: 1
          maximum: 1000
        required: false
      - in: query
        name: offset
        schema:
          type: integer
          default: 0
          minimum: 0
          maximum: 2147483647
        required: false
      - in: query
        name: q
        description: Part of a name, in any case.
        schema:
          type: string
          default: ''
          maxLength: 200
        required: false
      responses:
        '422':
          $ref: '#/components/responses/UNPROCESSABLE_ENTITY'
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/VerbSummaryPage'
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
      summary: List a model's verbs, commonest first
      tags:
      - clusters
    parameters:
    - in: path
      name: model_id
      required: true
      schema:
        type: string
  /models/{model_id}/verbs/{lemma}:
    get:
      parameters:
      - in: query
        name: limit
        schema:
          type: integer
          default: 50
          minimum: 1
          maximum: 1000
        required: false
      - in: query
        name: offset
        schema:
          type: integer
          default: 0
          minimum: 0
          maximum: 2147483647
        required: false
      responses:
        '422':
          $ref: '#/components/responses/UNPROCESSABLE_ENTITY'
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Verb'
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
      summary: List a verb's senses, commonest first
      description: 'A particle follows an underscore: `pick_up`.'
      tags:
      - clusters
    parameters:
    - in: path
      name: model_id
      required: true
      schema:
        type: string
    - in: path
      name: lemma
      required: true
      schema:
        type: string
  /models/{model_id}/examples:
    get:
      parameters:
      - in: query
        name: limit
        schema:
          type: integer
          default: 20
          minimum: 1
          maximum: 200
        required: false
      - in: query
        name: offset
        schema:
          type: integer
          default: 0
          minimum: 0
          maximum: 2147483647
        required: false
      - in: query
        name: cluster
        schema:
          type: string
          minLength: 1
          maxLength: 200
          pattern: ^[^\x00-\x1f]*$
        required: false
      - in: query
        name: lemma
        schema:
          type: string
          minLength: 1
          maxLength: 200
          pattern: ^[^\x00-\x1f]*$
        required: false
      - in: query
        name: order
        schema:
          type: string
          default: typical
          enum:
          - typical
          - doubtful
          - random
        required: false
      responses:
        '422':
          $ref: '#/components/responses/UNPROCESSABLE_ENTITY'
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ExamplePage'
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
      summary: List the example sentences of a cluster, a verb, or a verb in a cluster
      description: They come from a random sample of about 200 instances of each sense. The starter and imported models have
        none.
      tags:
      - clusters
    parameters:
    - in: path
      name: model_id
      required: true
      schema:
        type: string
  /corpora:
    get:
      parameters:
      - in: query
        name: limit
        schema:
          type: integer
          default: 50
          minimum: 1
          maximum: 1000
        required: false
      - in: query
        name: offset
        schema:
          type: integer
          default: 0
          minimum: 0
          maximum: 2147483647
        required: false
      responses:
        '422':
          $ref: '#/components/responses/UNPROCESSABLE_ENTITY'
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/CorpusPage'
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
      tags:
      - corpora
      summary: List the corpora, newest first
    post:
      responses:
        '202':
          description: Accepted
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Corpus'
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
      summary: Upload a corpus
      description: 'The reply''s `job` extracts the verbs. A training job may name the corpus at once, and waits for it. If
        the

        extraction fails or is cancelled, the corpus is removed.'
      tags:
      - corpora
      requestBody:
        required: true
        content:
          multipart/form-data:
            schema:
              type: object
              properties:
                file:
                  type: string
                  format: binary
              required:
              - file
          application/octet-stream:
            schema:
              type: string
              format: binary
      parameters:
      - in: query
        name: filename
        description: Its ending tells the format. A multipart file brings its own.
        schema:
          type: string
          minLength: 1
          maxLength: 255
          pattern: ^[^\x00-\x1f]*$
        required: false
      - in: query
        name: name
        description: To tell it by. The default is the file's.
        schema:
          type: string
          minLength: 1
          maxLength: 200
          pattern: ^[^\x00-\x1f]*$
        required: false
      - in: query
        name: language
        schema:
          type: string
          default: en
          pattern: ^[a-z]{2,3}(?!\n)$
        required: false
      - in: query
        name: pipeline
        description: A spaCy pipeline that the operator has configured. The default is the language's.
        schema:
          type: string
          minLength: 1
          maxLength: 200
          pattern: ^[^\x00-\x1f]*$
        required: false
      - in: header
        name: Idempotency-Key
        description: Send the same request again with the same key, and get what it made the first time.
        schema:
          type: string
          maxLength: 200
  /corpora/{corpus_id}:
    get:
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Corpus'
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
      tags:
      - corpora
      summary: Read a corpus
    parameters:
    - in: path
      name: corpus_id
      required: true
      schema:
        type: string
    patch:
      responses:
        '422':
          $ref: '#/components/responses/UNPROCESSABLE_ENTITY'
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Corpus'
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Renaming'
      tags:
      - corpora
      summary: Rename a corpus
    delete:
      responses:
        '204':
          description: No Content
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
      tags:
      - corpora
      summary: Delete a corpus
      description: Refused with 409 while a model or an unfinished job uses it.
  /models/{model_id}/assignments:
    get:
      parameters:
      - in: query
        name: format
        schema:
          type: string
          default: jsonl
          enum:
          - jsonl
          - csv
          - conllu
        required: false
      responses:
        '422':
          $ref: '#/components/responses/UNPROCESSABLE_ENTITY'
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
        '200':
          description: OK
          content:
            application/x-ndjson:
              schema:
                type: string
                format: binary
            text/csv:
              schema:
                type: string
                format: binary
            text/plain:
              schema:
                type: string
                format: binary
      summary: Stream a model's assignments
      description: 'A row for each verb instance trained on: `lemma`, `cluster`, `class`, `sense`, `probability`, `features`,
        `word`,

        `start`, `end` and `text`. Refused with 409 for the starter and imported models, which have no corpus here.'
      tags:
      - exports
    parameters:
    - in: path
      name: model_id
      required: true
      schema:
        type: string
  /models/{model_id}/lexicon:
    get:
      parameters:
      - in: query
        name: min_count
        description: The instances that an induced member needs.
        schema:
          type: integer
          default: 2
          minimum: 1
          maximum: 1000000000
        required: false
      - in: query
        name: min_share
        description: The share of a verb's instances that they must be.
        schema:
          type: number
          default: 0.1
          minimum: 0.0
          maximum: 1.0
        required: false
      responses:
        '422':
          $ref: '#/components/responses/UNPROCESSABLE_ENTITY'
        '200':
          description: OK
          content:
            application/zip:
              schema:
                type: string
                format: binary
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
      summary: Export a model's classes as VerbNet-style XML
      description: A zip with a file for each class. NLTK's VerbNet reader opens it, and it uploads again as a lexicon.
      tags:
      - exports
    parameters:
    - in: path
      name: model_id
      required: true
      schema:
        type: string
  /seeds/{seeds_id}/export:
    get:
      parameters:
      - in: query
        name: version
        description: The default is the latest.
        schema:
          type: integer
          minimum: 1
          maximum: 2147483647
        required: false
      responses:
        '422':
          $ref: '#/components/responses/UNPROCESSABLE_ENTITY'
        '200':
          description: OK
          content:
            application/x-ndjson:
              schema:
                type: string
                format: binary
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
      summary: Export a seed set
      description: JSON Lines that upload again as the same seeds, annotations included.
      tags:
      - exports
    parameters:
    - in: path
      name: seeds_id
      required: true
      schema:
        type: string
  /jobs:
    post:
      responses:
        '202':
          description: Accepted
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Job'
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
      summary: Submit a training or evaluation job
      description: Once this has answered the job is never lost, even if the broker is down. `null` means absent.
      tags:
      - jobs
      requestBody:
        required: true
        content:
          application/json:
            schema:
              oneOf:
              - $ref: '#/components/schemas/TrainingRequest'
              - $ref: '#/components/schemas/EvaluationRequest'
      parameters:
      - in: header
        name: Idempotency-Key
        description: Send the same request again with the same key, and get what it made the first time.
        schema:
          type: string
          maxLength: 200
    get:
      parameters:
      - in: query
        name: limit
        schema:
          type: integer
          default: 50
          minimum: 1
          maximum: 1000
        required: false
      - in: query
        name: offset
        schema:
          type: integer
          default: 0
          minimum: 0
          maximum: 2147483647
        required: false
      - in: query
        name: status
        schema:
          type: string
          enum:
          - queued
          - running
          - succeeded
          - failed
          - cancelled
        required: false
      - in: query
        name: type
        schema:
          type: string
          enum:
          - extract
          - train
          - evaluate
        required: false
      responses:
        '422':
          $ref: '#/components/responses/UNPROCESSABLE_ENTITY'
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/JobPage'
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
      summary: List the jobs, newest first
      tags:
      - jobs
  /jobs/{job_id}:
    get:
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Job'
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
      summary: Poll a job
      tags:
      - jobs
    parameters:
    - in: path
      name: job_id
      required: true
      schema:
        type: string
  /jobs/{job_id}/cancel:
    post:
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Job'
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
      summary: Cancel a job
      description: 'Its workers stop within seconds, and nothing that it was making remains. Refused with 409 once it has
        succeeded

        or failed.'
      tags:
      - jobs
    parameters:
    - in: path
      name: job_id
      required: true
      schema:
        type: string
  /lexical-sets/candidates:
    post:
      responses:
        '422':
          $ref: '#/components/responses/UNPROCESSABLE_ENTITY'
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Candidates'
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/CandidatesRequest'
      summary: List the words in a verb's slot
      description: The most frequent come first. Choose a few that belong together, and ask for their extensions.
      tags:
      - lexical-sets
  /lexical-sets/extensions:
    post:
      responses:
        '422':
          $ref: '#/components/responses/UNPROCESSABLE_ENTITY'
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Extensions'
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ExtensionsRequest'
      summary: Rank words that could join a lexical set
      description: By their nearness to `words` in the taxonomy, and by the verbs and slots that they share in the corpora.
      tags:
      - lexical-sets
  /lexicons:
    get:
      parameters:
      - in: query
        name: limit
        schema:
          type: integer
          default: 50
          minimum: 1
          maximum: 1000
        required: false
      - in: query
        name: offset
        schema:
          type: integer
          default: 0
          minimum: 0
          maximum: 2147483647
        required: false
      responses:
        '422':
          $ref: '#/components/responses/UNPROCESSABLE_ENTITY'
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/LexiconPage'
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
      tags:
      - lexicons
      summary: List the lexicons, newest first
    post:
      responses:
        '201':
          description: Created
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Lexicon'
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
      summary: Upload a lexicon
      description: 'VerbNet XML: one file, or a zip of them.'
      tags:
      - lexicons
      requestBody:
        required: true
        content:
          multipart/form-data:
            schema:
              type: object
              properties:
                file:
                  type: string
                  format: binary
              required:
              - file
          application/octet-stream:
            schema:
              type: string
              format: binary
      parameters:
      - in: query
        name: filename
        description: Its ending tells the format. A multipart file brings its own.
        schema:
          type: string
          minLength: 1
          maxLength: 255
          pattern: ^[^\x00-\x1f]*$
        required: false
      - in: query
        name: name
        description: To tell it by. The default is the file's.
        schema:
          type: string
          minLength: 1
          maxLength: 200
          pattern: ^[^\x00-\x1f]*$
        required: false
      - in: query
        name: language
        schema:
          type: string
          default: en
          pattern: ^[a-z]{2,3}(?!\n)$
        required: false
      - in: header
        name: Idempotency-Key
        description: Send the same request again with the same key, and get what it made the first time.
        schema:
          type: string
          maxLength: 200
  /lexicons/{lexicon_id}:
    get:
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Lexicon'
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
      tags:
      - lexicons
      summary: Read a lexicon
    parameters:
    - in: path
      name: lexicon_id
      required: true
      schema:
        type: string
    patch:
      responses:
        '422':
          $ref: '#/components/responses/UNPROCESSABLE_ENTITY'
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Lexicon'
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Renaming'
      tags:
      - lexicons
      summary: Rename a lexicon
    delete:
      responses:
        '204':
          description: No Content
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
      tags:
      - lexicons
      summary: Delete a lexicon
      description: Refused with 409 while a model or an unfinished job uses it.
  /models:
    get:
      parameters:
      - in: query
        name: limit
        schema:
          type: integer
          default: 50
          minimum: 1
          maximum: 1000
        required: false
      - in: query
        name: offset
        schema:
          type: integer
          default: 0
          minimum: 0
          maximum: 2147483647
        required: false
      responses:
        '422':
          $ref: '#/components/responses/UNPROCESSABLE_ENTITY'
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ModelPage'
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
      tags:
      - models
      summary: List the models, newest first
    post:
      responses:
        '201':
          description: Created
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Model'
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
      summary: Import a model
      description: An archive that is damaged, or from a newer release, is refused with 422.
      tags:
      - models
      requestBody:
        required: true
        content:
          multipart/form-data:
            schema:
              type: object
              properties:
                file:
                  type: string
                  format: binary
              required:
              - file
          application/octet-stream:
            schema:
              type: string
              format: binary
      parameters:
      - in: query
        name: filename
        description: Its ending tells the format. A multipart file brings its own.
        schema:
          type: string
          minLength: 1
          maxLength: 255
          pattern: ^[^\x00-\x1f]*$
        required: false
      - in: query
        name: name
        description: To tell it by. The default is the file's.
        schema:
          type: string
          minLength: 1
          maxLength: 200
          pattern: ^[^\x00-\x1f]*$
        required: false
      - in: header
        name: Idempotency-Key
        description: Send the same request again with the same key, and get what it made the first time.
        schema:
          type: string
          maxLength: 200
  /models/{model_id}:
    get:
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Model'
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
      tags:
      - models
      summary: Read a model
    parameters:
    - in: path
      name: model_id
      required: true
      schema:
        type: string
    patch:
      responses:
        '422':
          $ref: '#/components/responses/UNPROCESSABLE_ENTITY'
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Model'
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ModelChange'
      summary: Name a model, or make it the default
      description: Once this has answered, every API process knows of the change. No request is dropped meanwhile.
      tags:
      - models
    delete:
      responses:
        '204':
          description: No Content
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
      summary: Delete a model
      description: Refused with 409 for the starter, the default, and a model that an unfinished job uses.
      tags:
      - models
  /models/{model_id}/archive:
    get:
      responses:
        '200':
          description: OK
          content:
            application/zip:
              schema:
                type: string
                format: binary
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
      summary: Export a model
      description: One versioned archive of arrays and JSON, with no pickle and no sentences.
      tags:
      - models
    parameters:
    - in: path
      name: model_id
      required: true
      schema:
        type: string
  /healthz:
    get:
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Health'
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
      summary: Whether the process answers
      tags:
      - operations
      security: []
  /readyz:
    get:
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Health'
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
      summary: Whether predictions can be served
      description: '503 until the default model and its parser are loaded. An outage of the broker or the database does not
        change

        it, as /predict goes on.'
      tags:
      - operations
      security: []
  /metrics:
    get:
      responses:
        '200':
          description: OK
          content:
            text/plain:
              schema:
                type: string
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
      summary: Metrics for Prometheus
      tags:
      - operations
  /predict:
    post:
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Prediction'
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
      summary: Predict
      description: A text that cannot be answered gets an `error` in its result, and the others are not affected.
      tags:
      - predict
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PredictionRequest'
            example:
              sentences:
              - We sold the car.
  /seeds:
    get:
      parameters:
      - in: query
        name: limit
        schema:
          type: integer
          default: 50
          minimum: 1
          maximum: 1000
        required: false
      - in: query
        name: offset
        schema:
          type: integer
          default: 0
          minimum: 0
          maximum: 2147483647
        required: false
      responses:
        '422':
          $ref: '#/components/responses/UNPROCESSABLE_ENTITY'
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SeedSetPage'
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
      tags:
      - seeds
      summary: List the seed sets, newest first
    post:
      responses:
        '201':
          description: Created
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SeedSet'
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
      summary: Upload a seed set
      tags:
      - seeds
      requestBody:
        required: true
        content:
          multipart/form-data:
            schema:
              type: object
              properties:
                file:
                  type: string
                  format: binary
              required:
              - file
          application/octet-stream:
            schema:
              type: string
              format: binary
      parameters:
      - in: query
        name: filename
        description: Its ending tells the format. A multipart file brings its own.
        schema:
          type: string
          minLength: 1
          maxLength: 255
          pattern: ^[^\x00-\x1f]*$
        required: false
      - in: query
        name: name
        description: To tell it by. The default is the file's.
        schema:
          type: string
          minLength: 1
          maxLength: 200
          pattern: ^[^\x00-\x1f]*$
        required: false
      - in: query
        name: language
        schema:
          type: string
          default: en
          pattern: ^[a-z]{2,3}(?!\n)$
        required: false
      - in: query
        name: pipeline
        description: A spaCy pipeline that the operator has configured. The default is the language's.
        schema:
          type: string
          minLength: 1
          maxLength: 200
          pattern: ^[^\x00-\x1f]*$
        required: false
      - in: header
        name: Idempotency-Key
        description: Send the same request again with the same key, and get what it made the first time.
        schema:
          type: string
          maxLength: 200
  /seeds/{seeds_id}:
    get:
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SeedSet'
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
      tags:
      - seeds
      summary: Read a seed set
    parameters:
    - in: path
      name: seeds_id
      required: true
      schema:
        type: string
    patch:
      responses:
        '422':
          $ref: '#/components/responses/UNPROCESSABLE_ENTITY'
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SeedSet'
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Renaming'
      tags:
      - seeds
      summary: Rename a seed set
    delete:
      responses:
        '204':
          description: No Content
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
      tags:
      - seeds
      summary: Delete a seed set
      description: Refused with 409 while a model or an unfinished job uses it.
  /models/{model_id}/suggestions:
    get:
      parameters:
      - in: query
        name: limit
        schema:
          type: integer
          default: 20
          minimum: 1
          maximum: 200
        required: false
      - in: query
        name: offset
        schema:
          type: integer
          default: 0
          minimum: 0
          maximum: 2147483647
        required: false
      - in: query
        name: kind
        description: A class for a verb that has none, a further sense of one that has, or a new class.
        schema:
          type: string
          enum:
          - member
          - sense
          - class
        required: false
      - in: query
        name: class
        description: Only the members and senses suggested for this class.
        schema:
          type: string
          minLength: 1
          maxLength: 200
          pattern: ^[^\x00-\x1f]*$
        required: false
      - in: query
        name: lemma
        description: Only those for this verb.
        schema:
          type: string
          minLength: 1
          maxLength: 200
          pattern: ^[^\x00-\x1f]*$
        required: false
      responses:
        '422':
          $ref: '#/components/responses/UNPROCESSABLE_ENTITY'
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SuggestionPage'
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
      summary: List new members, senses and classes, best first
      description: None is a pair of verb and class that the model's seeds or lexicon already give.
      tags:
      - suggestions
    parameters:
    - in: path
      name: model_id
      required: true
      schema:
        type: string
  /models/{model_id}/comparison/{other_id}:
    get:
      parameters:
      - in: query
        name: limit
        schema:
          type: integer
          default: 50
          minimum: 1
          maximum: 1000
        required: false
      - in: query
        name: offset
        schema:
          type: integer
          default: 0
          minimum: 0
          maximum: 2147483647
        required: false
      responses:
        '422':
          $ref: '#/components/responses/UNPROCESSABLE_ENTITY'
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Comparison'
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
      summary: List the verbs that moved since another model, those with most moved instances first
      description: Classes are matched by name, and discovered clusters by the verbs that they share.
      tags:
      - suggestions
    parameters:
    - in: path
      name: model_id
      required: true
      schema:
        type: string
    - in: path
      name: other_id
      required: true
      schema:
        type: string
  /taxonomies:
    get:
      parameters:
      - in: query
        name: limit
        schema:
          type: integer
          default: 50
          minimum: 1
          maximum: 1000
        required: false
      - in: query
        name: offset
        schema:
          type: integer
          default: 0
          minimum: 0
          maximum: 2147483647
        required: false
      responses:
        '422':
          $ref: '#/components/responses/UNPROCESSABLE_ENTITY'
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/TaxonomyPage'
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
      tags:
      - taxonomies
      summary: List the taxonomies, newest first
    post:
      responses:
        '201':
          description: Created
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Taxonomy'
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
      summary: Upload a taxonomy
      description: 'A line for each sense of a noun: the noun, a tab, and a path such as `top/middle/fine`.'
      tags:
      - taxonomies
      requestBody:
        required: true
        content:
          multipart/form-data:
            schema:
              type: object
              properties:
                file:
                  type: string
                  format: binary
              required:
              - file
          application/octet-stream:
            schema:
              type: string
              format: binary
      parameters:
      - in: query
        name: filename
        description: Its ending tells the format. A multipart file brings its own.
        schema:
          type: string
          minLength: 1
          maxLength: 255
          pattern: ^[^\x00-\x1f]*$
        required: false
      - in: query
        name: name
        description: To tell it by. The default is the file's.
        schema:
          type: string
          minLength: 1
          maxLength: 200
          pattern: ^[^\x00-\x1f]*$
        required: false
      - in: query
        name: language
        schema:
          type: string
          default: en
          pattern: ^[a-z]{2,3}(?!\n)$
        required: false
      - in: header
        name: Idempotency-Key
        description: Send the same request again with the same key, and get what it made the first time.
        schema:
          type: string
          maxLength: 200
  /taxonomies/{taxonomy_id}:
    get:
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Taxonomy'
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
      tags:
      - taxonomies
      summary: Read a taxonomy
    parameters:
    - in: path
      name: taxonomy_id
      required: true
      schema:
        type: string
    patch:
      responses:
        '422':
          $ref: '#/components/responses/UNPROCESSABLE_ENTITY'
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Taxonomy'
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Renaming'
      tags:
      - taxonomies
      summary: Rename a taxonomy
    delete:
      responses:
        '204':
          description: No Content
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
      tags:
      - taxonomies
      summary: Delete a taxonomy
      description: Refused with 409 while a model or an unfinished job uses it.
tags:
- name: annotations
  description: Decisions about a model, kept as a versioned seed set.
- name: clusters
  description: A model's clusters, verbs, senses and example sentences.
- name: corpora
  description: Text to train on, parsed once for every model.
- name: exports
  description: Assignments, classes and seeds as standard files.
- name: jobs
  description: Extraction, training and evaluation, done by workers.
- name: lexical-sets
  description: Find the words for a lexical set.
- name: lexicons
  description: VerbNet-style classes, with their members, roles and frames.
- name: models
  description: Trained models. In a path, `default` stands for the default's id.
- name: operations
  description: For probes and monitoring.
- name: predict
  description: Senses, classes and roles of the verbs in new text.
- name: seeds
  description: 'Labelled verbs: seeds for training, or gold labels for evaluation.'
- name: suggestions
  description: Suggestions for a lexicon, and comparisons of models.
- name: taxonomies
  description: Semantic categories of nouns.
openapi: 3.1.0
components:
  schemas:
    Problem:
      type: object
      properties:
        type:
          type: string
        title:
          type: string
        status:
          type: integer
        detail:
          type: string
          description: The cause and the remedy.
        request_id:
          type: string
          description: Which the log lines of this request carry too.
      required:
      - detail
      - status
      - title
      - type
      additionalProperties: false
    PaginationMetadata:
      type: object
      properties:
        total:
          type: integer
          description: Total number of items.
        total_pages:
          type: integer
          description: Total number of pages.
        first_page:
          type: integer
          description: First available page number.
        last_page:
          type: integer
          description: Last available page number.
        page:
          type: integer
          description: Current page number.
        previous_page:
          type: integer
          description: Previous page number.
        next_page:
          type: integer
          description: Next page number.
      additionalProperties: false
    VerbSummary:
      type: object
      properties:
        lemma:
          type: string
        instances:
          type: integer
        senses:
          type: integer
        known:
          type: array
          description: The classes that seeds or the lexicon put it in.
          items:
            type: string
      additionalProperties: false
    Choice:
      type: object
      properties:
        cluster:
          type: string
          description: The cluster's id.
        class:
          type:
          - string
          - 'null'
          description: '`null` for a discovered cluster.'
        name:
          type: string
          description: The class, or else the cluster's leading verbs.
        instances:
          type: integer
        members:
          type: integer
          description: Verbs with a tenth of their instances here, or of the cluster's.
        verbs:
          type: array
          description: The commonest.
          items:
            type: string
        probability:
          type: number
        known:
          type: boolean
          description: Whether seeds or the lexicon put the verb in this class.
      additionalProperties: false
    Question:
      type: object
      properties:
        text:
          type: string
          description: The sentence.
        start:
          type: integer
          description: Of the verb.
        end:
          type: integer
        lemma:
          type: string
        cluster:
          type: string
        probability:
          type: number
        class:
          type:
          - string
          - 'null'
          description: '`null` for a discovered cluster.'
        verb:
          $ref: '#/components/schemas/VerbSummary'
        choices:
          type: array
          description: The likeliest classes.
          items:
            $ref: '#/components/schemas/Choice'
      additionalProperties: false
    Questions:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/Question'
      additionalProperties: false
    Frame:
      type: object
      properties:
        slots:
          type: array
          description: All that an instance fills.
          items:
            type: string
        count:
          type: integer
      additionalProperties: false
    WordCount:
      type: object
      properties:
        word:
          type: string
        count:
          type: integer
      additionalProperties: false
    Slot:
      type: object
      properties:
        slot:
          type: string
        count:
          type:
          - integer
          - 'null'
          description: How often it is filled, where that was kept.
        fillers:
          type: array
          items:
            $ref: '#/components/schemas/WordCount'
        categories:
          type: array
          items:
            $ref: '#/components/schemas/WordCount'
      additionalProperties: false
    Rival:
      type: object
      properties:
        cluster:
          type: string
          description: The cluster's id.
        class:
          type:
          - string
          - 'null'
          description: '`null` for a discovered cluster.'
        name:
          type: string
          description: The class, or else the cluster's leading verbs.
        probability:
          type: number
          description: Given that the instance is in some class.
      additionalProperties: false
    Evidence:
      type: object
      properties:
        instances:
          type: integer
        share:
          type: number
          description: Of the verb's instances.
        known:
          type: array
          description: The classes that the verb is known to be in.
          items:
            type: string
        verbs:
          type: array
          description: The other verbs of the class, or the verbs of a candidate class.
          items:
            type: string
        frames:
          type: array
          items:
            $ref: '#/components/schemas/Frame'
        slots:
          type: array
          items:
            $ref: '#/components/schemas/Slot'
        shared_features:
          type: array
          description: Commonest both with the verb and in the class, where the verb lies outside it.
          items:
            type: string
        alternatives:
          type: array
          items:
            $ref: '#/components/schemas/Rival'
      additionalProperties: false
    Example:
      type: object
      properties:
        text:
          type: string
          description: The sentence.
        start:
          type: integer
          description: Of the verb.
        end:
          type: integer
        lemma:
          type: string
        cluster:
          type: string
        probability:
          type: number
      additionalProperties: false
    Suggestion:
      type: object
      properties:
        kind:
          type: string
        score:
          type: number
          description: Ranks the suggestions of one kind.
        lemma:
          type:
          - string
          - 'null'
        class:
          type:
          - string
          - 'null'
          description: '`null` for a candidate class, and for a sense that fits no class.'
        probability:
          type:
          - number
          - 'null'
        cluster:
          type: string
          description: Where the instances now lie.
        evidence:
          $ref: '#/components/schemas/Evidence'
        examples:
          type: array
          items:
            $ref: '#/components/schemas/Example'
      additionalProperties: false
    SuggestionPage:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/Suggestion'
        total:
          type: integer
        limit:
          type: integer
        offset:
          type: integer
      required:
      - items
      - limit
      - offset
      - total
      additionalProperties: false
    Entry:
      type: object
      properties:
        action:
          type: string
          enum:
          - accept
          - reject
          - relabel
          - name
          - merge
          - split
          - undo
        label:
          type:
          - string
          - 'null'
          minLength: 1
          maxLength: 200
          pattern: ^[^\x00-\x1f]*$
          description: The class. A name that the model does not have makes a new one.
        text:
          type:
          - string
          - 'null'
          minLength: 1
          maxLength: 100000
        start:
          type:
          - integer
          - 'null'
          minimum: 0
          maximum: 2147483647
          description: Of the verb in `text`.
        end:
          type:
          - integer
          - 'null'
          minimum: 0
          maximum: 2147483647
          description: Exclusive.
        lemma:
          type:
          - string
          - 'null'
          minLength: 1
          maxLength: 200
          pattern: ^[^\x00-\x1f]*$
          description: The verb.
        cluster:
          type:
          - string
          - 'null'
          minLength: 1
          maxLength: 200
          pattern: ^[^\x00-\x1f]*$
          description: The cluster to name, merge or split; or the one that holds the sense of `lemma` that is meant.
        previous:
          type:
          - string
          - 'null'
          minLength: 1
          maxLength: 200
          pattern: ^[^\x00-\x1f]*$
          description: The class that a relabelled verb leaves.
        other:
          type:
          - string
          - 'null'
          minLength: 1
          maxLength: 200
          pattern: ^[^\x00-\x1f]*$
          description: The cluster to merge with.
        verbs:
          type:
          - array
          - 'null'
          maxItems: 10000
          description: The verbs to split off.
          items:
            type: string
            minLength: 1
            maxLength: 200
            pattern: ^[^\x00-\x1f]*$
        version:
          type: integer
          description: Of the seed set, once this was added.
        author:
          type:
          - string
          - 'null'
          minLength: 1
          maxLength: 200
          pattern: ^[^\x00-\x1f]*$
          description: Who decided.
        model:
          type: string
          description: The model that was being annotated.
        seeds:
          type: integer
          description: How many seeds it stands for.
        retracts:
          type: array
          description: The versions that it undoes or replaces.
          items:
            type: integer
        created:
          type: string
          format: date-time
      required:
      - action
      additionalProperties: false
    Decisions:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/Entry'
        total:
          type: integer
        limit:
          type: integer
        offset:
          type: integer
        seeds:
          type:
          - string
          - 'null'
          description: The seed set, which the first decision makes.
        version:
          type: integer
        waiting:
          type: integer
          description: Decisions made or undone since the model was trained.
        labels:
          type: array
          description: The classes that decisions name and the model does not have.
          items:
            type: string
      required:
      - items
      - limit
      - offset
      - total
      additionalProperties: false
    Decision:
      type: object
      properties:
        action:
          type: string
          enum:
          - accept
          - reject
          - relabel
          - name
          - merge
          - split
          - undo
        label:
          type:
          - string
          - 'null'
          minLength: 1
          maxLength: 200
          pattern: ^[^\x00-\x1f]*$
          description: The class. A name that the model does not have makes a new one.
        text:
          type:
          - string
          - 'null'
          minLength: 1
          maxLength: 100000
        start:
          type:
          - integer
          - 'null'
          minimum: 0
          maximum: 2147483647
          description: Of the verb in `text`.
        end:
          type:
          - integer
          - 'null'
          minimum: 0
          maximum: 2147483647
          description: Exclusive.
        lemma:
          type:
          - string
          - 'null'
          minLength: 1
          maxLength: 200
          pattern: ^[^\x00-\x1f]*$
          description: The verb.
        cluster:
          type:
          - string
          - 'null'
          minLength: 1
          maxLength: 200
          pattern: ^[^\x00-\x1f]*$
          description: The cluster to name, merge or split; or the one that holds the sense of `lemma` that is meant.
        previous:
          type:
          - string
          - 'null'
          minLength: 1
          maxLength: 200
          pattern: ^[^\x00-\x1f]*$
          description: The class that a relabelled verb leaves.
        other:
          type:
          - string
          - 'null'
          minLength: 1
          maxLength: 200
          pattern: ^[^\x00-\x1f]*$
          description: The cluster to merge with.
        verbs:
          type:
          - array
          - 'null'
          maxItems: 10000
          description: The verbs to split off.
          items:
            type: string
            minLength: 1
            maxLength: 200
            pattern: ^[^\x00-\x1f]*$
        version:
          type:
          - integer
          - 'null'
          minimum: 0
          maximum: 2147483647
          description: Of the decision to undo.
        author:
          type:
          - string
          - 'null'
          minLength: 1
          maxLength: 200
          pattern: ^[^\x00-\x1f]*$
          description: Who decided.
      required:
      - action
      additionalProperties: false
    Job:
      type: object
      properties:
        id:
          type: string
        type:
          type: string
          enum:
          - extract
          - train
          - evaluate
        status:
          type: string
          enum:
          - queued
          - running
          - succeeded
          - failed
          - cancelled
        stage:
          type:
          - string
          - 'null'
          description: What it is doing, or waiting for.
        progress:
          type: number
          description: Of the whole job, from 0 to 1. It never falls.
        seconds_left:
          type:
          - number
          - 'null'
          description: An estimate, while it runs.
        likelihood:
          type: array
          description: Pairs of sweep and log-likelihood so far.
          items:
            type: array
            items: {}
        request:
          type: object
          additionalProperties: {}
        result:
          type:
          - object
          - 'null'
          description: Of training, `model`; of extraction, `corpus`; of evaluation, the scores.
          additionalProperties: {}
        error:
          type:
          - string
          - 'null'
          description: Why it failed.
        created:
          type: string
          format: date-time
        started:
          type:
          - string
          - 'null'
          format: date-time
        finished:
          type:
          - string
          - 'null'
          format: date-time
      required:
      - created
      - id
      - progress
      - status
      - type
      additionalProperties: false
    ClusterSummary:
      type: object
      properties:
        cluster:
          type: string
          description: The cluster's id.
        class:
          type:
          - string
          - 'null'
          description: '`null` for a discovered cluster.'
        name:
          type: string
          description: The class, or else the cluster's leading verbs.
        instances:
          type: integer
        members:
          type: integer
          description: Verbs with a tenth of their instances here, or of the cluster's.
        verbs:
          type: array
          description: The commonest.
          items:
            type: string
      additionalProperties: false
    ClusterSummaryPage:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/ClusterSummary'
        total:
          type: integer
        limit:
          type: integer
        offset:
          type: integer
      required:
      - items
      - limit
      - offset
      - total
      additionalProperties: false
    TypicalFeature:
      type: object
      properties:
        feature:
          type: string
        count:
          type: integer
        lift:
          type: number
          description: Its rate in the cluster over its rate in the corpus.
      additionalProperties: false
    Cluster:
      type: object
      properties:
        cluster:
          type: string
          description: The cluster's id.
        class:
          type:
          - string
          - 'null'
          description: '`null` for a discovered cluster.'
        name:
          type: string
          description: The class, or else the cluster's leading verbs.
        instances:
          type: integer
        members:
          type: integer
          description: Verbs with a tenth of their instances here, or of the cluster's.
        verbs:
          type: array
          description: The commonest.
          items:
            type: string
        known:
          type: array
          description: The verbs that seeds or the lexicon put in the class.
          items:
            type: string
        frames:
          type: array
          items:
            $ref: '#/components/schemas/Frame'
        slots:
          type: array
          items:
            $ref: '#/components/schemas/Slot'
        features:
          type: array
          description: The most distinctive first.
          items:
            $ref: '#/components/schemas/TypicalFeature'
        neighbours:
          type: array
          description: The clusters with the most similar arguments.
          items:
            $ref: '#/components/schemas/ClusterSummary'
        examples:
          type: array
          description: A few typical ones. The starter and imported models have none.
          items:
            $ref: '#/components/schemas/Example'
      additionalProperties: false
    SenseSummary:
      type: object
      properties:
        cluster:
          type: string
          description: The cluster's id.
        class:
          type:
          - string
          - 'null'
          description: '`null` for a discovered cluster.'
        name:
          type: string
          description: The class, or else the cluster's leading verbs.
        lemma:
          type: string
        sense:
          type: string
          description: As /predict names it.
        instances:
          type: integer
        share:
          type: number
          description: Of the verb's instances.
        confidence:
          type: number
          description: The mean probability of its instances.
        known:
          type: boolean
          description: Whether seeds or the lexicon put the verb in this class.
        member:
          type: boolean
          description: Whether it has a tenth of the verb's instances, or of the cluster's.
      additionalProperties: false
    SenseSummaryPage:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/SenseSummary'
        total:
          type: integer
        limit:
          type: integer
        offset:
          type: integer
      required:
      - items
      - limit
      - offset
      - total
      additionalProperties: false
    Point:
      type: object
      properties:
        cluster:
          type: string
          description: The cluster's id.
        class:
          type:
          - string
          - 'null'
          description: '`null` for a discovered cluster.'
        name:
          type: string
          description: The class, or else the cluster's leading verbs.
        instances:
          type: integer
        x:
          type: number
          description: From 0 to 1, as is `y`.
        y:
          type: number
      additionalProperties: false
    Map:
      type: object
      properties:
        items:
          type: array
          description: Every cluster that has an instance, the largest first.
          items:
            $ref: '#/components/schemas/Point'
      additionalProperties: false
    VerbSummaryPage:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/VerbSummary'
        total:
          type: integer
        limit:
          type: integer
        offset:
          type: integer
      required:
      - items
      - limit
      - offset
      - total
      additionalProperties: false
    Sense:
      type: object
      properties:
        cluster:
          type: string
          description: The cluster's id.
        class:
          type:
          - string
          - 'null'
          description: '`null` for a discovered cluster.'
        name:
          type: string
          description: The class, or else the cluster's leading verbs.
        lemma:
          type: string
        sense:
          type: string
          description: As /predict names it.
        instances:
          type: integer
        share:
          type: number
          description: Of the verb's instances.
        confidence:
          type: number
          description: The mean probability of its instances.
        known:
          type: boolean
          description: Whether seeds or the lexicon put the verb in this class.
        member:
          type: boolean
          description: Whether it has a tenth of the verb's instances, or of the cluster's.
        frames:
          type: array
          items:
            $ref: '#/components/schemas/Frame'
        slots:
          type: array
          items:
            $ref: '#/components/schemas/Slot'
        alternatives:
          type: array
          description: For a sense without a class, those that it could be in.
          items:
            $ref: '#/components/schemas/Rival'
      additionalProperties: false
    Verb:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/Sense'
        total:
          type: integer
        limit:
          type: integer
        offset:
          type: integer
        verb:
          $ref: '#/components/schemas/VerbSummary'
      required:
      - items
      - limit
      - offset
      - total
      additionalProperties: false
    ExamplePage:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/Example'
        total:
          type: integer
        limit:
          type: integer
        offset:
          type: integer
      required:
      - items
      - limit
      - offset
      - total
      additionalProperties: false
    Remark:
      type: object
      properties:
        reason:
          type: string
        count:
          type: integer
        places:
          type: array
          description: The first few.
          items:
            type: string
      additionalProperties: false
    FileRead:
      type: object
      properties:
        name:
          type: string
        format:
          type: string
        encoding:
          type:
          - string
          - 'null'
      additionalProperties: false
    ReadingReport:
      type: object
      properties:
        read:
          type: integer
        skipped:
          type: integer
        reasons:
          type: array
          description: Why rows or files were skipped.
          items:
            $ref: '#/components/schemas/Remark'
        notes:
          type: array
          description: About what was kept.
          items:
            $ref: '#/components/schemas/Remark'
        files:
          type: array
          items:
            $ref: '#/components/schemas/FileRead'
      additionalProperties: false
    Corpus:
      type: object
      properties:
        id:
          type: string
        name:
          type:
          - string
          - 'null'
        language:
          type: string
          pattern: ^[a-z]{2,3}(?!\n)$
        status:
          type: string
          enum:
          - extracting
          - ready
        job:
          type:
          - string
          - 'null'
          description: The job that makes it, if one does.
        created:
          type: string
          format: date-time
        filename:
          type: string
        bytes:
          type: integer
        report:
          $ref: '#/components/schemas/ReadingReport'
        pipeline:
          type:
          - string
          - 'null'
        sentences:
          type: integer
        instances:
          type: integer
          description: Of verbs.
        shards:
          type: integer
      required:
      - created
      - id
      - language
      - name
      - status
      additionalProperties: false
    CorpusPage:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/Corpus'
        total:
          type: integer
        limit:
          type: integer
        offset:
          type: integer
      required:
      - items
      - limit
      - offset
      - total
      additionalProperties: false
    Renaming:
      type: object
      properties:
        name:
          type:
          - string
          - 'null'
          minLength: 1
          maxLength: 200
          pattern: ^[^\x00-\x1f]*$
      required:
      - name
      additionalProperties: false
    Restriction:
      type: object
      properties:
        prefers:
          type: array
          description: An instance with any of these belongs to the sense.
          items:
            type: string
            minLength: 1
            maxLength: 200
        forbids:
          type: array
          description: An instance with any of these does not.
          items:
            type: string
            minLength: 1
            maxLength: 200
      additionalProperties: false
    LexicalSet:
      type: object
      properties:
        verb:
          type: string
          minLength: 1
          maxLength: 200
          description: The verb's lemma.
        slot:
          type: string
          minLength: 1
          maxLength: 200
          description: '`object`, `subject`, `compound` or any other slot.'
        name:
          type: string
          minLength: 1
          maxLength: 200
          description: The category that the words get.
        words:
          type: array
          minItems: 1
          description: Lemmas.
          items:
            type: string
            minLength: 1
            maxLength: 200
      required:
      - name
      - slot
      - verb
      - words
      additionalProperties: false
    Config:
      type: object
      properties:
        method:
          type:
          - string
          - 'null'
          enum:
          - default
          - joint
          - stepwise
          - em
          - null
          description: '`default` is the best method; the others are the published ones.'
        random_seed:
          type:
          - integer
          - 'null'
          minimum: 0
          maximum: 4294967295
          description: The same seed and input give the same model.
        features:
          type:
          - array
          - 'null'
          minItems: 1
          description: 'The kinds of feature: `slot`, `token` (slot:token), `category` (slot@category) and `context`.'
          items:
            type: string
            enum:
            - slot
            - token
            - category
            - context
        min_count:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 1000000
          description: Features seen fewer times than this are dropped.
        clusters:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 10000
          description: Seeded and free clusters together.
        sweeps:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 1000000
          description: Passes of the sampler over the corpus.
        chains:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 64
          description: Independent runs of the sampler, of which the likeliest is kept.
        threads:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 256
          description: 'Threads for sampling (default: every core). The model is the same.'
        seed_weight:
          type:
          - number
          - 'null'
          minimum: 1.0e-06
          maximum: 1000000.0
          description: How many times each seed is observed.
        alpha:
          type:
          - number
          - 'null'
          minimum: 1.0e-06
          maximum: 1000000.0
          description: The Dirichlet prior on a verb's clusters.
        beta:
          type:
          - number
          - 'null'
          minimum: 1.0e-06
          maximum: 1000000.0
          description: The Dirichlet prior on a cluster's features.
        taxonomy_level:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 64
          description: How deep to cut the taxonomy; 1 is its top.
        senses:
          type:
          - object
          - 'null'
          description: 'For `em`: the verbs to cluster, each with its number of senses, or 0 to let the data choose.'
          additionalProperties:
            type: integer
            minimum: 0
            maximum: 100
        rounds:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 1000
          description: 'For `em`: the most rounds of each restart (default: 20).'
        tolerance:
          type:
          - number
          - 'null'
          minimum: 1.0e-06
          maximum: 1000000.0
          description: 'For `em`: stop when no probability changes by this much (default: 0.001).'
        restarts:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 1000
          description: 'For `em`: random starts for each verb (default: 30).'
        parts:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 256
          description: 'For `em`: how many tasks share the verbs (default: 2). The model is the same.'
        verb_features:
          type:
          - object
          - 'null'
          description: 'For `em`: the types of feature to use for a verb. Where none are given, the data choose.'
          additionalProperties:
            type: array
            minItems: 1
            items:
              type: string
              enum:
              - subject
              - object
              - transitivity
              - complement
              - compound
        restrictions:
          type:
          - object
          - 'null'
          description: 'For `em`: a verb''s senses as a dictionary describes them. They constrain the random start.'
          additionalProperties:
            type: array
            minItems: 1
            maxItems: 100
            items:
              $ref: '#/components/schemas/Restriction'
        lexical_sets:
          type:
          - array
          - 'null'
          description: Words that share a category in one slot of one verb, whatever the taxonomy says.
          items:
            $ref: '#/components/schemas/LexicalSet'
      additionalProperties: false
    TrainingRequest:
      type: object
      properties:
        seeds:
          type:
          - array
          - 'null'
          minItems: 0
          maxItems: 1000
          description: Seed sets. A model learns classes from these and the lexicon, and from nothing else.
          items:
            type: string
            minLength: 1
            maxLength: 200
            pattern: ^[^\x00-\x1f]*$
        lexicon:
          type:
          - string
          - 'null'
          minLength: 1
          maxLength: 200
          pattern: ^[^\x00-\x1f]*$
        taxonomy:
          type:
          - string
          - 'null'
          minLength: 1
          maxLength: 200
          pattern: ^[^\x00-\x1f]*$
        warm_start:
          type:
          - string
          - 'null'
          minLength: 1
          maxLength: 200
          pattern: ^[^\x00-\x1f]*$
          description: A model to start from. Its clusters keep their ids.
        config:
          anyOf:
          - $ref: '#/components/schemas/Config'
          - type: 'null'
        type:
          type: string
          enum:
          - train
        corpora:
          type: array
          minItems: 1
          maxItems: 1000
          description: 'They may still be extracting: the job waits.'
          items:
            type: string
            minLength: 1
            maxLength: 200
            pattern: ^[^\x00-\x1f]*$
        name:
          type:
          - string
          - 'null'
          minLength: 1
          maxLength: 200
          pattern: ^[^\x00-\x1f]*$
          description: For the model.
      required:
      - corpora
      - type
      additionalProperties: false
    EvaluationRequest:
      type: object
      properties:
        seeds:
          type:
          - array
          - 'null'
          minItems: 0
          maxItems: 1000
          description: Seed sets. A model learns classes from these and the lexicon, and from nothing else.
          items:
            type: string
            minLength: 1
            maxLength: 200
            pattern: ^[^\x00-\x1f]*$
        lexicon:
          type:
          - string
          - 'null'
          minLength: 1
          maxLength: 200
          pattern: ^[^\x00-\x1f]*$
        taxonomy:
          type:
          - string
          - 'null'
          minLength: 1
          maxLength: 200
          pattern: ^[^\x00-\x1f]*$
        warm_start:
          type:
          - string
          - 'null'
          minLength: 1
          maxLength: 200
          pattern: ^[^\x00-\x1f]*$
          description: A model to start from. Its clusters keep their ids.
        config:
          anyOf:
          - $ref: '#/components/schemas/Config'
          - type: 'null'
        type:
          type: string
          enum:
          - evaluate
        gold:
          type: array
          minItems: 1
          maxItems: 1000
          description: Seed sets that hold the right labels.
          items:
            type: string
            minLength: 1
            maxLength: 200
            pattern: ^[^\x00-\x1f]*$
        model:
          type:
          - string
          - 'null'
          minLength: 1
          maxLength: 200
          pattern: ^[^\x00-\x1f]*$
        corpora:
          type:
          - array
          - 'null'
          minItems: 0
          maxItems: 1000
          description: To train on, once for each run.
          items:
            type: string
            minLength: 1
            maxLength: 200
            pattern: ^[^\x00-\x1f]*$
        runs:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 100
          description: Each has its own random seed.
        split:
          type:
          - string
          - 'null'
          enum:
          - given
          - paper
          - null
          description: '`paper` draws the seeds from the gold labels.'
        verbs:
          type:
          - integer
          - 'null'
          minimum: 2
          maximum: 1000000
          description: How many of the most frequent the paper's split uses.
      required:
      - gold
      - type
      additionalProperties: false
    JobPage:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/Job'
        total:
          type: integer
        limit:
          type: integer
        offset:
          type: integer
      required:
      - items
      - limit
      - offset
      - total
      additionalProperties: false
    CandidatesRequest:
      type: object
      properties:
        corpora:
          type: array
          minItems: 1
          maxItems: 1000
          items:
            type: string
            minLength: 1
            maxLength: 200
            pattern: ^[^\x00-\x1f]*$
        taxonomy:
          type:
          - string
          - 'null'
          default: null
          minLength: 1
          maxLength: 200
          pattern: ^[^\x00-\x1f]*$
          description: Without it, the language's built-in one.
        verb:
          type: string
          minLength: 1
          maxLength: 200
          pattern: ^[^\x00-\x1f]*$
          description: A lemma.
        slot:
          type: string
          minLength: 1
          maxLength: 200
          pattern: ^[^\x00-\x1f]*$
          description: '`object`, `subject`, `compound` or any other slot.'
        limit:
          type: integer
          default: 50
          minimum: 1
          maximum: 1000
      required:
      - corpora
      - slot
      - verb
      additionalProperties: false
    FillerExample:
      type: object
      properties:
        text:
          type: string
          description: The verb is `text[start:end]`.
        start:
          type: integer
        end:
          type: integer
      additionalProperties: false
    Filler:
      type: object
      properties:
        word:
          type: string
        count:
          type: integer
          description: How often it fills this slot of this verb.
        category:
          type:
          - string
          - 'null'
        example:
          anyOf:
          - $ref: '#/components/schemas/FillerExample'
          - type: 'null'
      additionalProperties: false
    Candidates:
      type: object
      properties:
        verb:
          type: string
        slot:
          type: string
        instances_read:
          type: integer
          description: Of all verbs. Very large corpora are read in part.
        total:
          type: integer
          description: Distinct words in the slot.
        items:
          type: array
          items:
            $ref: '#/components/schemas/Filler'
      additionalProperties: false
    ExtensionsRequest:
      type: object
      properties:
        corpora:
          type: array
          minItems: 1
          maxItems: 1000
          items:
            type: string
            minLength: 1
            maxLength: 200
            pattern: ^[^\x00-\x1f]*$
        taxonomy:
          type:
          - string
          - 'null'
          default: null
          minLength: 1
          maxLength: 200
          pattern: ^[^\x00-\x1f]*$
          description: Without it, the language's built-in one.
        verb:
          type: string
          minLength: 1
          maxLength: 200
          pattern: ^[^\x00-\x1f]*$
          description: A lemma.
        slot:
          type: string
          minLength: 1
          maxLength: 200
          pattern: ^[^\x00-\x1f]*$
          description: '`object`, `subject`, `compound` or any other slot.'
        limit:
          type: integer
          default: 50
          minimum: 1
          maximum: 1000
        words:
          type: array
          minItems: 1
          maxItems: 100
          description: The set so far.
          items:
            type: string
            minLength: 1
            maxLength: 200
            pattern: ^[^\x00-\x1f]*$
      required:
      - corpora
      - slot
      - verb
      - words
      additionalProperties: false
    Extension:
      type: object
      properties:
        word:
          type: string
        count:
          type: integer
          description: How often it fills this slot of this verb.
        category:
          type:
          - string
          - 'null'
        example:
          anyOf:
          - $ref: '#/components/schemas/FillerExample'
          - type: 'null'
        score:
          type: number
          description: The mean of the similarities, lowered for a word that has no count.
        taxonomy_similarity:
          type: number
        corpus_similarity:
          type: number
      additionalProperties: false
    Extensions:
      type: object
      properties:
        verb:
          type: string
        slot:
          type: string
        instances_read:
          type: integer
          description: Of all verbs. Very large corpora are read in part.
        unknown_words:
          type: array
          description: In neither the corpora nor the taxonomy.
          items:
            type: string
        items:
          type: array
          items:
            $ref: '#/components/schemas/Extension'
      additionalProperties: false
    Lexicon:
      type: object
      properties:
        id:
          type: string
        name:
          type:
          - string
          - 'null'
        language:
          type: string
          pattern: ^[a-z]{2,3}(?!\n)$
        status:
          type: string
          enum:
          - extracting
          - ready
        job:
          type:
          - string
          - 'null'
          description: The job that makes it, if one does.
        created:
          type: string
          format: date-time
        filename:
          type: string
        bytes:
          type: integer
        report:
          $ref: '#/components/schemas/ReadingReport'
        version:
          type: string
        classes:
          type: integer
          description: At the top level.
        subclasses:
          type: integer
        members:
          type: integer
      required:
      - created
      - id
      - language
      - name
      - status
      additionalProperties: false
    LexiconPage:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/Lexicon'
        total:
          type: integer
        limit:
          type: integer
        offset:
          type: integer
      required:
      - items
      - limit
      - offset
      - total
      additionalProperties: false
    Model:
      type: object
      properties:
        id:
          type: string
        name:
          type:
          - string
          - 'null'
        language:
          type: string
          pattern: ^[a-z]{2,3}(?!\n)$
        status:
          type: string
          enum:
          - extracting
          - ready
        job:
          type:
          - string
          - 'null'
          description: The job that makes it, if one does.
        created:
          type: string
          format: date-time
        default:
          type: boolean
        method:
          type: string
        config:
          type: object
          description: With the values that the method chose.
          additionalProperties: {}
        pipeline:
          type:
          - string
          - 'null'
        lexicon_version:
          type:
          - string
          - 'null'
        instances:
          type: integer
          description: Verb instances trained on.
        clusters:
          type: integer
        classes:
          type: integer
          description: The clusters that seeds or a lexicon name.
        classes_outside_lexicon:
          type: array
          description: 'Seed labels that the lexicon lacks: new classes, or mistyped ones.'
          items:
            type: string
        likelihood:
          type: array
          description: Pairs of sweep and log-likelihood.
          items:
            type: array
            items: {}
        request:
          type: object
          description: What it was trained from. The starter and imported models have none.
          additionalProperties: {}
      required:
      - created
      - default
      - id
      - language
      - name
      - status
      additionalProperties: false
    ModelPage:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/Model'
        total:
          type: integer
        limit:
          type: integer
        offset:
          type: integer
      required:
      - items
      - limit
      - offset
      - total
      additionalProperties: false
    ModelChange:
      type: object
      properties:
        name:
          type:
          - string
          - 'null'
          minLength: 1
          maxLength: 200
          pattern: ^[^\x00-\x1f]*$
          description: /predict takes a name too, for the newest model that has it.
        default:
          type: boolean
          description: '`false` on the default model gives the place to the starter.'
      additionalProperties: false
    Health:
      type: object
      properties:
        status:
          type: string
      required:
      - status
      additionalProperties: false
    Target:
      type: object
      properties:
        start:
          type: integer
          minimum: 0
          maximum: 100000
        end:
          type: integer
          minimum: 0
          maximum: 100000
      required:
      - end
      - start
      additionalProperties: false
    Sentence:
      type: object
      properties:
        text:
          type: string
          description: Give this or `conllu`.
        conllu:
          type: string
          description: One parsed sentence. Offsets refer to the result's `text`.
        targets:
          type:
          - array
          - 'null'
          description: Exactly these spans, in order, not all verbs.
          items:
            $ref: '#/components/schemas/Target'
      additionalProperties: false
    PredictionRequest:
      type: object
      properties:
        sentences:
          description: Give these or `conllu`. A string may hold several sentences.
          type: array
          maxItems: 1000
          items:
            oneOf:
            - type: string
            - $ref: '#/components/schemas/Sentence'
        conllu:
          type: string
          description: A CoNLL-U document, which needs no parser. Each sentence gets a result.
        model:
          type:
          - string
          - 'null'
          minLength: 1
          maxLength: 200
          pattern: ^[^\x00-\x1f]*$
          description: An id or a name. Without it, the default model answers.
        alternatives:
          type:
          - integer
          - 'null'
          minimum: 0
          maximum: 10000
          description: How many next best clusters to give. The default is enough to name five classes.
        tags:
          type:
          - boolean
          - 'null'
          description: Add `tokens` to each result, and BIO `tags` to each verb.
        vector:
          type:
          - boolean
          - 'null'
          description: Add each verb's whole distribution over clusters, as `vector`.
      additionalProperties: false
    Alternative:
      type: object
      properties:
        class:
          type:
          - string
          - 'null'
          description: '`null` for a discovered cluster.'
        cluster:
          type:
          - string
          - 'null'
          description: '`null` only where the model has no cluster that this verb may take.'
        probability:
          type: number
      required:
      - class
      - cluster
      - probability
      additionalProperties: false
    TextSpan:
      type: object
      properties:
        text:
          type: string
        start:
          type: integer
        end:
          type: integer
      required:
      - end
      - start
      - text
      additionalProperties: false
    Argument:
      type: object
      properties:
        text:
          type: string
        start:
          type: integer
        end:
          type: integer
        slot:
          type: string
          description: Such as `subject`, `object` or `prep_to`.
        role:
          type:
          - string
          - 'null'
          description: The thematic role; `null` for an adjunct.
        adjunct:
          type:
          - string
          - 'null'
          description: The kind of adjunct, such as `time`, `place` or `manner`.
        via:
          type:
          - string
          - 'null'
          description: The construction through which it was found; `null` for a direct dependent.
        head:
          $ref: '#/components/schemas/TextSpan'
      required:
      - adjunct
      - end
      - head
      - role
      - slot
      - start
      - text
      - via
      additionalProperties: false
    PredictedVerb:
      type: object
      properties:
        class:
          type:
          - string
          - 'null'
          description: '`null` for a discovered cluster.'
        cluster:
          type:
          - string
          - 'null'
          description: '`null` only where the model has no cluster that this verb may take.'
        probability:
          type: number
        text:
          type: string
        start:
          type: integer
        end:
          type: integer
        lemma:
          type: string
        sense:
          type:
          - string
          - 'null'
          description: The lemma, `#` and the cluster.
        subclass:
          type:
          - string
          - 'null'
          description: The class or subclass under which the lexicon lists the verb.
        in_lexicon:
          type:
          - boolean
          - 'null'
          description: '`null` if the model has no lexicon.'
        alternatives:
          type: array
          items:
            $ref: '#/components/schemas/Alternative'
        passive:
          type: boolean
        negated:
          type: boolean
        modal:
          type:
          - string
          - 'null'
          description: The modal verb that governs it.
        arguments:
          type: array
          items:
            $ref: '#/components/schemas/Argument'
        tags:
          type: array
          description: 'On request: a BIO tag for each of `tokens`.'
          items:
            type: string
        vector:
          type: array
          description: 'On request: entry `i` is the probability of cluster `i`.'
          items:
            type: number
      required:
      - alternatives
      - arguments
      - class
      - cluster
      - end
      - in_lexicon
      - lemma
      - modal
      - negated
      - passive
      - probability
      - sense
      - start
      - subclass
      - text
      additionalProperties: false
    PredictedText:
      type: object
      properties:
        text:
          type: string
        verbs:
          type: array
          items:
            $ref: '#/components/schemas/PredictedVerb'
        tokens:
          type: array
          description: With `tags`.
          items:
            $ref: '#/components/schemas/TextSpan'
        error:
          type: string
          description: Why this text could not be answered.
      required:
      - text
      - verbs
      additionalProperties: false
    Prediction:
      type: object
      properties:
        model:
          type: string
        results:
          type: array
          items:
            $ref: '#/components/schemas/PredictedText'
      required:
      - model
      - results
      additionalProperties: false
    SeedSet:
      type: object
      properties:
        id:
          type: string
        name:
          type:
          - string
          - 'null'
        language:
          type: string
          pattern: ^[a-z]{2,3}(?!\n)$
        status:
          type: string
          enum:
          - extracting
          - ready
        job:
          type:
          - string
          - 'null'
          description: The job that makes it, if one does.
        created:
          type: string
          format: date-time
        filename:
          type: string
        bytes:
          type: integer
        report:
          $ref: '#/components/schemas/ReadingReport'
        seeds:
          type: integer
          description: In version 1.
        classes:
          type: integer
          description: Distinct labels in version 1.
        version:
          type: integer
          description: 1 as uploaded; each annotation adds one.
      required:
      - created
      - id
      - language
      - name
      - status
      additionalProperties: false
    SeedSetPage:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/SeedSet'
        total:
          type: integer
        limit:
          type: integer
        offset:
          type: integer
      required:
      - items
      - limit
      - offset
      - total
      additionalProperties: false
    Move:
      type: object
      properties:
        lemma:
          type: string
        instances:
          type: integer
        moved:
          type: integer
          description: 'Net: instances that swapped places cancel out.'
        before:
          type: array
          items:
            $ref: '#/components/schemas/SenseSummary'
        after:
          type: array
          items:
            $ref: '#/components/schemas/SenseSummary'
      additionalProperties: false
    Totals:
      type: object
      properties:
        instances:
          type: integer
        in_classes:
          type: integer
          description: Instances in clusters that have a class.
        classes:
          type: integer
        discovered:
          type: integer
        senses:
          type: integer
      additionalProperties: false
    ComparisonSummary:
      type: object
      properties:
        verbs:
          type: integer
          description: That both models have seen.
        instances:
          type: integer
          description: Of those verbs.
        moved:
          type: integer
        classes_added:
          type: array
          items:
            type: string
        classes_removed:
          type: array
          items:
            type: string
        before:
          $ref: '#/components/schemas/Totals'
        after:
          $ref: '#/components/schemas/Totals'
      additionalProperties: false
    Comparison:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/Move'
        total:
          type: integer
        limit:
          type: integer
        offset:
          type: integer
        summary:
          $ref: '#/components/schemas/ComparisonSummary'
      required:
      - items
      - limit
      - offset
      - total
      additionalProperties: false
    Taxonomy:
      type: object
      properties:
        id:
          type: string
        name:
          type:
          - string
          - 'null'
        language:
          type: string
          pattern: ^[a-z]{2,3}(?!\n)$
        status:
          type: string
          enum:
          - extracting
          - ready
        job:
          type:
          - string
          - 'null'
          description: The job that makes it, if one does.
        created:
          type: string
          format: date-time
        filename:
          type: string
        bytes:
          type: integer
        report:
          $ref: '#/components/schemas/ReadingReport'
        nouns:
          type: integer
        depth:
          type: integer
          description: Of the longest path.
      required:
      - created
      - id
      - language
      - name
      - status
      additionalProperties: false
    TaxonomyPage:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/Taxonomy'
        total:
          type: integer
        limit:
          type: integer
        offset:
          type: integer
      required:
      - items
      - limit
      - offset
      - total
      additionalProperties: false
  responses:
    UNPROCESSABLE_ENTITY:
      description: Unprocessable Entity
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
    DEFAULT_ERROR:
      description: Default error response
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
  securitySchemes:
    key:
      type: http
      scheme: bearer
