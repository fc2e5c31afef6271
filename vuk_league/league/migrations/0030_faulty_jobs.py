from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("league", "0029_booklets_by_post"),
    ]

    operations = [
        migrations.AddField(
            model_name="job",
            name="is_fault",
            field=models.BooleanField(default=False),
        ),
    ]
