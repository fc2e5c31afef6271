"""Trains the model: `python -m training.train PENDIGITS MNIST_FOLDER`."""

import argparse
import time
from pathlib import Path

import cv2
import numpy as np
import torch
from torch import nn
from torch.nn import functional

from training import digits, sheets
from vuk_league.scanning import glyphs
from vuk_league.scanning.odds import GLYPHS

BOXES = 400_000
HELD_OUT_BOXES = 12_000
EPOCHS = 2
BATCH = 128


def network() -> nn.Module:
    def layer(inputs: int, outputs: int, size: int = 3, stride: int = 1) -> list[nn.Module]:
        convolution = nn.Conv2d(inputs, outputs, size, stride, size // 2, bias=False)
        return [convolution, nn.BatchNorm2d(outputs), nn.ReLU()]

    return nn.Sequential(
        *layer(1, 16, size=5, stride=2),
        *layer(16, 32),
        nn.MaxPool2d(2),
        *layer(32, 64),
        *layer(64, 64),
        nn.MaxPool2d(2),
        *layer(64, 96),
        *layer(96, 96, stride=2),
        nn.Flatten(),
        nn.Linear(96 * 3 * 3, 160),
        nn.ReLU(),
        nn.Dropout(0.1),
        nn.Linear(160, GLYPHS + 1),
    )


def boxes(sets: list[digits.Samples], count: int, seed: int) -> tuple[np.ndarray, np.ndarray]:
    random = np.random.default_rng(seed)
    made = []
    while count > 0:
        made.append(sheets.sheet(random, sets))
        count -= len(made[-1][0])
    crops, labels = map(np.concatenate, zip(*made, strict=True))
    return crops, labels


def fit(model: nn.Module, crops: np.ndarray, labels: np.ndarray, epochs: int) -> None:
    model.to(memory_format=torch.channels_last).train()
    steps = len(crops) // BATCH
    optimiser = torch.optim.AdamW(model.parameters(), weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, 3e-3, total_steps=epochs * steps, pct_start=0.15
    )
    for epoch in range(epochs):
        for batch in torch.randperm(len(crops))[: steps * BATCH].view(steps, BATCH).numpy():
            images = torch.from_numpy(crops[batch, None]) / 255
            glyph, struck = torch.from_numpy(labels[batch]).T
            with torch.autocast("cpu", torch.bfloat16):
                scores = model(images * torch.empty(BATCH, 1, 1, 1).uniform_(0.8, 1.2)).float()
            loss = functional.cross_entropy(scores[:, :GLYPHS], glyph)
            loss += functional.binary_cross_entropy_with_logits(scores[:, GLYPHS], struck.float())
            optimiser.zero_grad()
            loss.backward()
            optimiser.step()
            schedule.step()
        print(f"epoch {epoch + 1} after {time.process_time():.0f} CPU seconds", flush=True)


def export(model: nn.Module) -> None:
    torch.onnx.export(
        model.to(memory_format=torch.contiguous_format).eval(),
        (torch.zeros(1, 1, glyphs.CROP_HEIGHT, glyphs.CROP_WIDTH),),
        glyphs.MODEL,
        input_names=["boxes"],
        dynamic_axes={"boxes": {0: "count"}},
        dynamo=False,
    )


def report(crops: np.ndarray, labels: np.ndarray) -> None:
    odds = glyphs.classify(crops.astype(np.float32) / 255)
    glyph, struck = labels.T
    right = odds[:, :GLYPHS].argmax(axis=1) == glyph
    print(f"held-out digits right: {right[(glyph < 10) & (struck == 0)].mean():.2%}")
    print(f"strikes told rightly:  {((odds[:, GLYPHS] > 0.5) == struck).mean():.2%}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pendigits", type=Path)
    parser.add_argument("mnist", type=Path)
    arguments = parser.parse_args()
    torch.manual_seed(1)
    torch.set_num_threads(1)
    cv2.setNumThreads(1)
    sets = [digits.pendigits(arguments.pendigits, "train"), digits.mnist(arguments.mnist)]
    model = network()
    fit(model, *boxes(sets, BOXES, seed=1), EPOCHS)
    export(model)
    report(*boxes([digits.pendigits(arguments.pendigits, "test")], HELD_OUT_BOXES, seed=2))


if __name__ == "__main__":
    main()
