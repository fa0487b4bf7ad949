"""Arrays, their views and copies, and their exchange with other libraries."""

import gc
import pickle
import weakref
from typing import Any

import kopt
import numpy as np
import pytest

KEYS: list[Any] = [1, -1, (1, 2, 3), np.s_[::-1], np.s_[:, 1:, ::-2], np.s_[..., None, 0], np.s_[2:2], np.s_[:, 5:]]


@pytest.mark.parametrize("key", KEYS, ids=str)
def test_views_are_numpys(device: kopt.Device, key: Any) -> None:
    host = np.arange(60, dtype=np.int32).reshape(3, 4, 5)
    array = kopt.asarray(host, device=device)
    np.testing.assert_array_equal(array[key].get(), host[key], strict=True)
    array[key] = host[key] = -7
    array[key] = host[key] = 2 * np.arange(host[key].size).reshape(host[key].shape)
    np.testing.assert_array_equal(array.get(), host)


@pytest.mark.parametrize("dtype", ["?", "i1", "u2", "f2", "c8", "M8[s]", "S3", "i2,f8"])
def test_every_type_of_element(device: kopt.Device, dtype: str) -> None:
    host = np.arange(6).astype(dtype).reshape(2, 3)
    np.testing.assert_array_equal(kopt.asarray(host, device=device).T.get(), host.T, strict=True)


def test_making_and_reshaping(device: kopt.Device) -> None:
    with device:
        assert kopt.zeros((2, 0)).get().shape == (2, 0)
        assert kopt.full(3, 2.5, "f4").get().tolist() == [2.5] * 3
        assert kopt.asarray(3).shape == ()
        assert kopt.asarray(np.array([1, 2], ">i4")).get().dtype == np.int32
        array = kopt.asarray([[1, 2], [3, 4]], "i2")
    assert array.device is device
    assert array.T.reshape(-1).get().tolist() == [1, 3, 2, 4]
    assert array.view("i4").get().tolist() == [[0x20001], [0x40003]]
    assert kopt.asarray(array) is array
    assert kopt.asarray(array, "f4", "host").get().tolist() == [[1, 2], [3, 4]]
    assert pickle.loads(pickle.dumps(array[1])).get().tolist() == [3, 4]


def test_an_overlapping_copy(device: kopt.Device) -> None:
    array = kopt.asarray(np.arange(5), device=device)
    array[1:] = array[:-1]
    assert array.get().tolist() == [0, 0, 1, 2, 3]


def test_refusals(device: kopt.Device) -> None:
    array = kopt.zeros(4, device=device)
    for key in (4, [0, 1], (0, 0), True):
        with pytest.raises(IndexError):
            array[key]
    with pytest.raises(ValueError, match="broadcast"):
        array.set(np.zeros(3))
    with pytest.raises(TypeError, match="Python objects"):
        kopt.asarray([object()], device=device)
    with pytest.raises(kopt.UsageError, match="shape"):
        kopt.empty(-1, device=device)
    with pytest.raises(kopt.DeviceError):
        kopt.empty((1 << 30, 1 << 25), device=device)


def test_dlpack_gives_the_values(device: kopt.Device) -> None:
    array = kopt.asarray(np.arange(6.0), device=device)[::-2]
    assert np.from_dlpack(array, device="cpu").tolist() == np.asarray(array).tolist() == [5, 3, 1]


def test_the_host_shares_its_memory() -> None:
    array = kopt.zeros(6, "f4", "host")
    views = [np.from_dlpack(array[::2]), np.asarray(array[::2])]
    array[::2] = [1, 2, 3]
    array.device.synchronize()
    del array
    gc.collect()
    assert [view.tolist() for view in views] == [[1, 2, 3]] * 2


def test_an_array_in_place_keeps_its_owner_until_it_is_done() -> None:
    host = np.zeros(4)
    owner = weakref.ref(host)
    array = kopt.asarray(host[::-1], device="host", copy=False)
    array[0] = 1
    assert array.get().tolist() == host[::-1].tolist() == [1, 0, 0, 0]
    del host
    assert owner() is not None
    del array
    kopt.Device("host").synchronize()
    kopt.Device("host").synchronize()
    assert owner() is None
