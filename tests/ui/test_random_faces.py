"""Tests the app's own dice, which the other tests of the window replace with seeded ones."""

from pipkeeper.ui.campaign.roll_column import random_faces


def test_the_dice_show_every_face_and_do_not_repeat_a_throw():
    faces = random_faces(600)
    assert (len(faces), set(faces)) == (600, {1, 2, 3, 4, 5, 6})
    assert random_faces(600) != faces
