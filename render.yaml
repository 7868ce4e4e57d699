services:
  - type: web
    name: ladder
    runtime: python
    plan: free
    buildCommand: pip install -r requirements.txt
    startCommand: python manage.py serve --host 0.0.0.0
    healthCheckPath: /healthz
    envVars:
      - key: DATABASE_URL
        fromDatabase:
          name: ladder-db
          property: connectionString
      - key: SECRET_KEY
        generateValue: true
      # Render asks for these two. The zone is the club's own, such as Europe/Berlin.
      - key: TIME_ZONE
        sync: false
      - key: CLUB_NAME
        sync: false

databases:
  # Not the free plan: Render deletes a free database after some weeks.
  - name: ladder-db
    plan: basic-256mb
    ipAllowList: []
