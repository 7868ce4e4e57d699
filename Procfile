web: python manage.py serve --host '::'
