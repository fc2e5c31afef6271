from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [
        ("league", "0024_prize_cards"),
    ]

    operations = []
