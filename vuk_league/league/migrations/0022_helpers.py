from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("league", "0021_identity"),
    ]

    operations = [
        migrations.AddField(
            model_name="user", name="is_typist", field=models.BooleanField(default=False)
        ),
        migrations.AddField(
            model_name="user", name="is_packer", field=models.BooleanField(default=False)
        ),
    ]
