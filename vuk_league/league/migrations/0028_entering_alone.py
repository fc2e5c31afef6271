from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [
        ("league", "0027_news"),
    ]

    operations = []
