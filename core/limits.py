"""The stated limits on input, each well above real use."""

UPLOAD_BYTES = 4 * 2**30
DECOMPRESSED_BYTES = 32 * 2**30
TABLE_BYTES = 512 * 2**20  # Seeds, lexicons, taxonomies and spreadsheets are held in memory whole.
MODEL_BYTES = 4 * 2**30
ARCHIVE_MEMBERS = 50_000
LINE_CHARACTERS = 1_000_000
SENTENCE_CHARACTERS = 100_000  # One string sent to /predict, or one seed's text.
BATCH_SENTENCES = 1_000
BATCH_CHARACTERS = 1_000_000
BATCH_TARGETS = 20_000
JSON_BYTES = 16 * 2**20
JSON_DEPTH = 32
QUEUED_JOBS = 1_000
CLUSTERS = 10_000
CLUSTERS_BY_VOCABULARY = 1_000_000_000
