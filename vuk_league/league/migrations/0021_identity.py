import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("league", "0020_pictures"),
    ]

    operations = [
        migrations.AddField(
            model_name="league",
            name="booklet_line_en",
            field=models.CharField(blank=True, max_length=200, verbose_name="in English"),
        ),
        migrations.AddField(
            model_name="league",
            name="booklet_line_hu",
            field=models.CharField(blank=True, max_length=200, verbose_name="in Hungarian"),
        ),
        migrations.AddField(
            model_name="league",
            name="colour",
            field=models.CharField(blank=True, max_length=7),
        ),
        migrations.AddField(
            model_name="league",
            name="icon",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="league.storedpicture",
            ),
        ),
        migrations.AddField(
            model_name="league",
            name="introduction_en",
            field=models.TextField(blank=True, max_length=2000, verbose_name="in English"),
        ),
        migrations.AddField(
            model_name="league",
            name="introduction_hu",
            field=models.TextField(blank=True, max_length=2000, verbose_name="in Hungarian"),
        ),
        migrations.AddField(
            model_name="league",
            name="links",
            field=models.JSONField(blank=True, default=list),
        ),
        migrations.AddField(
            model_name="league",
            name="logo",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="league.storedpicture",
            ),
        ),
        migrations.AddField(
            model_name="league",
            name="name_en",
            field=models.CharField(blank=True, max_length=60, verbose_name="in English"),
        ),
        migrations.AddField(
            model_name="league",
            name="name_hu",
            field=models.CharField(blank=True, max_length=60, verbose_name="in Hungarian"),
        ),
    ]
